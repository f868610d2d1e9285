import {
  ControlledTrait,
  definePlugin,
  defineTrait,
  type Misprediction,
  sendInput,
  TransformTrait,
} from "stepwell";
import { characters } from "stepwell/characters";
import { expect, test } from "vitest";
import { floor, obstacles, roomWithPage } from "./arena.ts";

const StaminaTrait = defineTrait("explain.stamina", { left: 0, note: 0 });
const WindedTrait = defineTrait("explain.winded");

const stamina = definePlugin({
  name: "stamina",
  systems: {
    rules: {
      recover: {
        character: true,
        system: ({ world }) => world.query(StaminaTrait).updateEach(([row]) => (row.left += 1)),
      },
      tire: {
        character: true,
        system({ world, tick, authoritative }) {
          for (const her of world.query(StaminaTrait)) {
            if (tick === 200) her.edit(StaminaTrait).left -= authoritative ? 10 : 3;
            if (tick === 300 && !authoritative) her.add(WindedTrait);
          }
        },
      },
      annotate: ({ world, tick }) => world.query(StaminaTrait).updateEach(([row]) => void (row.note = tick)),
      gust({ world, tick }) {
        if (tick === 400)
          for (const her of world.query(ControlledTrait)) her.edit(TransformTrait).position.x = 2;
      },
    },
  },
  onCharacterSpawn: (_, her) => her.add(StaminaTrait),
});

async function watch(explain: boolean, build = floor) {
  const made = await roomWithPage({ plugins: [characters(), stamina], build, explain });
  const heard: Misprediction[] = [];
  return { ...made, heard, stop: made.page.onMisprediction((each) => heard.push(each)) };
}

test("a misprediction gives its tick, trait, field, both values and the systems that wrote it", async () => {
  const { room, her, heard } = await watch(false);
  room.step(81);
  const { left } = her.get(StaminaTrait)!;
  room.step(30);
  const systems = ["stamina.recover", "stamina.tire"];
  expect(heard).toEqual([
    {
      tick: 201,
      trait: "explain.stamina",
      field: "left",
      predicted: left + 7,
      actual: left,
      systems,
      roomSystems: [],
      message: `on tick 201 her explain.stamina.left was ${left + 7} on the page, written by ${systems.join(" and ")}; the room had ${left}`,
    },
  ]);
});

test("a trait that only her page added is explained, and so is what only the room's system did", async () => {
  const { room, heard } = await watch(true);
  room.step(320);
  expect(heard.slice(1)).toMatchObject([
    { tick: 300, trait: "explain.winded", field: "", predicted: {}, actual: null, systems: ["stamina.tire"] },
    {
      tick: 402,
      trait: "core.transform",
      field: "position",
      roomSystems: expect.arrayContaining(["stamina.gust"]),
    },
  ]);
  expect(heard[2].message).toMatch(/was \[0,.* on the page.*; the room had \[2,.*written by .*stamina\.gust/);
});

test("a page that is right hears nothing, and nor does a listener that has stopped", async () => {
  const { room, page, heard, stop } = await watch(true, obstacles);
  sendInput(page.character, { move: [1, 0.3], jump: true });
  room.step(70);
  stop();
  room.step(40);
  expect([heard, page.stats.replays]).toEqual([[], 1]);
});

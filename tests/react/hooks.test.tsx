// @vitest-environment jsdom
import { act, Profiler, useLayoutEffect } from "react";
import {
  defineCommand,
  defineEvent,
  definePlugin,
  defineTrait,
  emitEvent,
  integer,
  Not,
  readCommands,
  TransformTrait,
} from "stepwell";
import { behaviours, dealDamage, HealthTrait } from "stepwell/behaviours";
import { characters } from "stepwell/characters";
import {
  CharacterSpawn,
  Game,
  useCharacter,
  useCommand,
  useEvent,
  useHas,
  useQuery,
  useQueryFirst,
  useTrait,
  useWorld,
} from "stepwell/react";
import { serveRoom } from "stepwell/room";
import { expect, test, vi } from "vitest";
import { frames, loaded, mount, probe, until } from "./page.tsx";

const AppleTrait = defineTrait("apple", { grams: 100 });
const EatenTrait = defineTrait("eaten");
const mortal = definePlugin({
  name: "mortal",
  onCharacterSpawn: (_, her) => her.add(HealthTrait({ current: 100, maximum: 100 })),
});
const plugins = [characters(), behaviours(), mortal];
const Health = () => useTrait(useCharacter(), HealthTrait)?.current ?? "none";

test("R2: the HUD shows a change from Rust and a reset, and 600 idle ticks render nothing", async () => {
  const [{ world, Probe }, onRender] = [probe(), vi.fn()];
  const Others = () =>
    [useQuery(AppleTrait).length, useTrait(useCharacter(), HealthTrait, (health) => [health.maximum])].join();
  const { element } = mount(
    <Profiler id="game" onRender={onRender}>
      <Game plugins={plugins}>
        <Probe />
        <CharacterSpawn gravityScale={0} />
        <Health /> <Others />
      </Game>
    </Profiler>,
  );
  await loaded();
  frames();
  expect(element.textContent).toBe("100 0,100");
  dealDamage(world().queryFirst(HealthTrait)!, { amount: 30 });
  frames();
  expect(element.textContent).toBe("70 0,100");
  act(() => world().reset());
  frames();
  expect(element.textContent).toBe("100 0,100");

  onRender.mockClear();
  frames(600);
  expect(world().tick).toBeGreaterThanOrEqual(600);
  expect(onRender).not.toHaveBeenCalled();
});

test("R2: the HUD shows a change between render and subscription, with no frame", async () => {
  function Grams() {
    const world = useWorld();
    useLayoutEffect(() => world.set(AppleTrait, { grams: 7 }), [world]);
    return useTrait(world, AppleTrait)?.grams;
  }
  const { element } = mount(
    <Game>
      <Grams />
    </Game>,
  );
  await loaded();
  expect(element.textContent).toBe("7");
});

test("R2: the HUD shows a change from the room", async () => {
  await using server = await serveRoom({ plugins });
  const { element, unmount } = mount(
    <Game plugins={plugins} room={server.url}>
      <Health />
    </Game>,
  );
  await until(() => expect(element.textContent).toBe("100"));
  dealDamage(server.world.queryFirst(HealthTrait)!, { amount: 45 });
  await until(() => expect(element.textContent).toBe("55"));
  unmount();
});

test("a selector renders only when its own result changes, and sees writes to the columns", async () => {
  const [{ world, Probe }, onRender] = [probe(), vi.fn()];
  const Metres = () =>
    useTrait(useQueryFirst(TransformTrait), TransformTrait, ({ position }) => Math.floor(position.x));
  const { element } = mount(
    <Game build={(level) => void level.spawn(TransformTrait)}>
      <Probe />
      <Profiler id="metres" onRender={onRender}>
        <Metres />
      </Profiler>
    </Game>,
  );
  await loaded();
  for (let step = 0; step < 10; step++) {
    world()
      .query(TransformTrait)
      .useStores(([{ position }], [slot]) => (position.x[slot] += 0.25));
    frames();
  }
  expect(element.textContent).toBe("2");
  expect(onRender).toHaveBeenCalledTimes(3);
});

test("queries follow spawns, tags and a newcomer in a dead entity's slot", async () => {
  const { world, Probe } = probe();
  function Apples() {
    const fresh = useQuery(AppleTrait, Not(EatenTrait));
    return `${fresh.map(({ id }) => id).join()} ${useHas(useQueryFirst(AppleTrait), EatenTrait)}`;
  }
  const { element } = mount(
    <Game>
      <Probe />
      <Apples />
    </Game>,
  );
  await loaded();
  const shown = () => (frames(), element.textContent);
  const [first, second] = [world().spawn(AppleTrait), world().spawn(AppleTrait)];
  expect(shown()).toBe("1,2 false");
  first.add(EatenTrait);
  expect(shown()).toBe("2 true");
  second.destroy();
  world().spawn(AppleTrait);
  expect(shown()).toBe("3 true");
});

test("no event is missed when ten ticks share a frame", async () => {
  const TickEvent = defineEvent("tick", { tick: 0 });
  const clock = definePlugin({
    name: "clock",
    systems: { rules: { ring: ({ world, tick }) => emitEvent(world, TickEvent, { tick }) } },
  });
  const heard: number[] = [];
  const Ear = () => useEvent(TickEvent, ({ value }) => heard.push(value.tick)) as undefined;
  mount(
    <Game plugins={[clock]}>
      <Ear />
    </Game>,
  );
  await loaded();
  frames(3, 6);
  expect(heard).toEqual(Array.from({ length: 20 }, (_, tick) => tick + 1));
});

test("a command is pending, then refused with its reason, then accepted", async () => {
  const shop = definePlugin({
    name: "shop",
    commands: { buy: defineCommand({ count: integer(1, 9) }) },
    systems: {
      rules: {
        sell: {
          answers: ["buy"],
          system(step) {
            for (const { payload, refuse } of readCommands(step, shop.commands.buy))
              if (payload.count > 3) refuse("too many");
          },
        },
      },
    },
  });
  function Counter() {
    const { send, pending, refusal } = useCommand(shop.commands.buy);
    return (
      <button onClick={() => void send({ count: refusal ? 1 : 9 })}>
        {pending ? "…" : (refusal ?? "buy")}
      </button>
    );
  }
  const { element } = mount(
    <Game plugins={[characters(), shop]}>
      <CharacterSpawn />
      <Counter />
    </Game>,
  );
  await loaded();
  for (const answer of ["too many", "buy"]) {
    act(() => element.querySelector("button")!.click());
    expect(element.textContent).toBe("…");
    await until(() => expect(element.textContent).toBe(answer));
  }
});

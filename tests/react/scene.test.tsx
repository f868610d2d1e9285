import { useFrame } from "@react-three/fiber";
import {
  ControlledTrait,
  definePlugin,
  defineTrait,
  drawPose,
  NameTrait,
  rememberPoses,
  TransformTrait,
} from "stepwell";
import { characters, CharacterTrait, returnToSpawn } from "stepwell/characters";
import { CharacterSpawn, Entity, FollowCamera, useEntity, useHeadless, useQueryFirst } from "stepwell/react";
import { createHeadlessGame, createTestRoom, placeCharacter, sendInput } from "stepwell/testing";
import { Object3D } from "three";
import { useLayoutEffect } from "react";
import { expect, test, vi } from "vitest";

declare module "stepwell" {
  interface CharacterSpawnProps {
    title?: string;
  }
}

const TitleTrait = defineTrait("title", { text: "" });
const titles = definePlugin({
  name: "titles",
  onCharacterSpawn: (_, her, { title = "nobody" }) => her.add(TitleTrait({ text: title })),
});
const plugins = [characters(), titles];

function Title() {
  const [entity, headless] = [useEntity(), useHeadless()];
  useFrame(() => {});
  useLayoutEffect(() => entity.add(TitleTrait({ text: `headless: ${headless}` })), [entity, headless]);
  return null;
}

const Yard = () => (
  <>
    <Entity name="floor" position={[0, 1, 0]} collider={{ shape: { kind: "box", size: [400, 2, 400] } }}>
      <mesh>
        <boxGeometry />
      </mesh>
      <Title />
    </Entity>
    <CharacterSpawn position={[3, 2, 0]} speed={8} title="warden" />
    <FollowCamera />
  </>
);

test("a scene mounts with no DOM, children and all, and places no character", async () => {
  using game = await createHeadlessGame({ plugins, scene: <Yard /> });
  expect(game.world.queryFirst(NameTrait)?.get(TitleTrait)).toEqual({ text: "headless: true" });
  expect(game.world.query(ControlledTrait).length).toBe(0);
  const her = placeCharacter(game.world);
  game.step(30);
  expect(her.get(TransformTrait).position).toEqual({ x: 3, y: expect.closeTo(2), z: 0 });
});

test("a headless scene renders again as the world changes, and unmounts with it", async () => {
  const cleanUp = vi.fn();
  function Greeter() {
    useLayoutEffect(() => cleanUp, []);
    return useQueryFirst(ControlledTrait) && <Entity name="greeting" />;
  }
  const game = await createHeadlessGame({ plugins, scene: Greeter });
  placeCharacter(game.world);
  game.step();
  await expect.poll(() => game.world.query(NameTrait).length, { timeout: 60_000 }).toBe(1);
  game.destroy();
  await expect.poll(() => cleanUp.mock.calls.length, { timeout: 60_000 }).toBe(1);
});

test("a scene's fault is the fault of whoever mounted it", async () => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  await expect(createHeadlessGame({ scene: Yard })).rejects.toThrow("characters()");
  await expect(createHeadlessGame({ scene: {} })).rejects.toThrow("scene needs a React component or element");
});

test("a scene's props reach the room, and its colliders pair with the page's", async () => {
  using room = await createTestRoom({ plugins, scene: Yard });
  const page = room.join({ latencyMs: 75 });
  room.step(60);
  sendInput(page.character, { move: [1, 0], jump: true });
  room.step(120);
  const her = room.characterOf(page);
  expect([her.get(TitleTrait)?.text, her.get(CharacterTrait)?.speed]).toEqual(["warden", 8]);
  expect([...page.world.query(NameTrait)].map(({ id }) => id)).toEqual([
    room.world.queryFirst(NameTrait)!.id,
  ]);
  expect(page.character.get(TransformTrait)?.position.y).toBeCloseTo(2);
  expect(page.stats.corrections).toBe(0);
});

test("R5: no page draws a point within a blink or a respawn", async () => {
  using room = await createTestRoom({ plugins, scene: Yard });
  const pages = [room.join({ latencyMs: 40 }), room.join({ latencyMs: 75, jitterMs: 10 })];
  room.step(90);
  const her = room.characterOf(pages[0]);
  const [drawn, object] = [pages.map(() => new Set<number>()), new Object3D()];
  const moves = [5, 103].map((x) => () => her.set(TransformTrait, { position: [x, 2, 0] }));
  for (const move of [...moves, () => returnToSpawn(her)]) {
    move();
    for (let tick = 0; tick < 61; tick++) {
      for (const { world } of pages) rememberPoses(world);
      room.step();
      pages.forEach(({ world }, index) => {
        drawPose(world.entity(her.id)!, 0.5, object);
        drawn[index].add(Math.round(object.position.x * 20) / 20);
      });
    }
  }
  expect(drawn.map((places) => [...places])).toEqual([
    [3, 5, 103],
    [3, 5, 103],
  ]);
});

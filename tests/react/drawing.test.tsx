// @vitest-environment jsdom
import { createRoot, extend } from "@react-three/fiber";
import { act, Profiler, type ReactNode, Suspense, use } from "react";
import {
  createQuery,
  defineTrait,
  firstCharacter,
  sendInput,
  spawnCollider,
  TransformTrait,
  VelocityTrait,
  type World,
} from "stepwell";
import { characters, returnToSpawn } from "stepwell/characters";
import { CharacterSpawn, Entities, Entity, FollowCamera, Game, Instances, useEntity } from "stepwell/react";
import { BoxGeometry, type Camera, Group, InstancedMesh, Matrix4, Mesh, type Scene, Vector3 } from "three";
import { expect, onTestFinished, test, vi } from "vitest";
import { frames, loaded, probe } from "./page.tsx";

extend({ Group, InstancedMesh, Mesh });

const floor = (world: World) =>
  void spawnCollider(world, { shape: { kind: "box", size: [400, 1, 400] }, position: [0, -0.5, 0] });

/** The canvas asks for its frames before the game does, which is the harder order. */
async function draw(children?: ReactNode) {
  const rendered = { her: new Vector3(), camera: new Vector3() };
  const canvas = document.createElement("canvas");
  const render = (scene: Scene, camera: Camera) => {
    scene.getObjectByName("her")?.getWorldPosition(rendered.her);
    rendered.camera.copy(camera.position);
  };
  const root = createRoot(canvas);
  const gl = { domElement: canvas, render, setSize() {}, setPixelRatio() {} };
  await root.configure({ gl, dpr: 1 });
  onTestFinished(() => act(async () => root.unmount()));
  const [{ world, Probe }, onRender] = [probe(), vi.fn()];
  const store = await act(async () =>
    root.render(
      <Profiler id="scene" onRender={onRender}>
        <Game plugins={[characters()]} build={floor}>
          <Probe />
          <CharacterSpawn>
            <mesh name="her" />
          </CharacterSpawn>
          <FollowCamera pitch={0} />
          {children}
        </Game>
      </Profiler>,
    ),
  );
  await loaded();
  frames(10);
  return { rendered, onRender, world: world(), her: firstCharacter(world())!, scene: store.getState().scene };
}

test.each([59.94, 75, 144])(
  "R5: she and the camera are drawn at a steady speed at %f frames a second",
  async (perSecond) => {
    const { rendered, onRender, her } = await draw();
    sendInput(her, { move: [1, 0] });
    frames(10);
    expect(onRender).toHaveBeenCalled();
    onRender.mockClear();
    for (let frame = 0; frame < 1200; frame++) {
      const before = [rendered.her.x, rendered.camera.x];
      frames(1, perSecond);
      const speeds = [rendered.her.x, rendered.camera.x].map((x, index) => (x - before[index]) * perSecond);
      for (const speed of speeds) expect(Math.abs(speed / 5 - 1)).toBeLessThan(0.01);
    }
    expect(onRender).not.toHaveBeenCalled();
  },
);

test("R5: neither a blink nor a respawn draws a point in between", async () => {
  const { rendered, her } = await draw();
  const drawn = new Set<number>();
  const moves = [2, 100].map((x) => () => her.set(TransformTrait, { position: [x, 0, 0] }));
  // Five frames are not a whole number of ticks, so the moves fall on frames with a tick and without.
  for (let round = 0; round < 12; round++) {
    for (const move of [...moves, () => returnToSpawn(her)]) {
      move();
      for (let frame = 0; frame < 5; frame++) {
        frames(1, 144);
        drawn.add(rendered.her.x).add(rendered.camera.x);
      }
    }
  }
  expect([...drawn]).toEqual([2, 100, 0]);
});

test("her movement is rendered on the frame of the key", async () => {
  const { rendered } = await draw();
  window.dispatchEvent(new KeyboardEvent("keydown", { code: "KeyD" }));
  frames();
  expect(rendered.her.x).toBeGreaterThan(0.01);
});

test("the camera comes in front of a wall at once, and goes back once it is gone", async () => {
  const { rendered, world } = await draw();
  expect(rendered.camera.z).toBeCloseTo(7);
  const wall = spawnCollider(world, { shape: { kind: "box", size: [9, 9, 1] }, position: [0, 0, 3.5] });
  frames();
  expect(rendered.camera.z).toBeCloseTo(2.75);
  wall.destroy();
  frames(120);
  expect(rendered.camera.z).toBeCloseTo(7);
});

test("a crowd is drawn between its ticks as instances, however it grows", async () => {
  const AntTrait = defineTrait("ant");
  const { world, scene } = await draw(<Instances name="ants" query={createQuery(AntTrait)} />);
  const spawn = (z: number) =>
    world.spawn(AntTrait, TransformTrait({ position: [0, 0, z] }), VelocityTrait({ linear: [60, 0, 0] }));
  const ants = Array.from({ length: 3000 }, (_, z) => spawn(z));
  frames(4);
  const mesh = scene.getObjectByName("ants") as InstancedMesh;
  const last = new Vector3().setFromMatrixPosition(mesh.getMatrixAt(2999, new Matrix4()));
  expect([mesh.count, last.x, last.z]).toEqual([3000, expect.closeTo(3.5), 2999]);
  for (const ant of ants.slice(10)) ant.destroy();
  frames(2);
  expect((scene.getObjectByName("ants") as InstancedMesh).count).toBe(10);
});

test("entities that a system spawns are drawn in the world's space, for as long as they match", async () => {
  const WolfTrait = defineTrait("wolf");
  const Wolf = () => <mesh name={`wolf ${useEntity().id}`} />;
  const { world, scene } = await draw(
    <group position={[50, 0, 0]}>
      <Entities query={createQuery(WolfTrait)}>
        <Wolf />
      </Entities>
    </group>,
  );
  const wolf = world.spawn(WolfTrait, TransformTrait, VelocityTrait({ linear: [60, 0, 0] }));
  const drawnAt = () => scene.getObjectByName(`wolf ${wolf.id}`)?.getWorldPosition(new Vector3()).x;
  frames(4);
  expect(drawnAt()).toBeCloseTo(3.5);
  wolf.remove(WolfTrait);
  frames();
  expect(drawnAt()).toBeUndefined();
});

test("with no room, time waits for the mesh of a collider", async () => {
  const { promise, resolve } = Promise.withResolvers<BoxGeometry>();
  const Ground = () => <mesh geometry={use(promise)} />;
  const { world } = await draw(
    <Suspense>
      <Entity position={[0, -9, 0]} collider="mesh">
        <Ground />
      </Entity>
    </Suspense>,
  );
  expect(world.tick).toBe(0);
  await act(async () => resolve(new BoxGeometry()));
  frames(3);
  expect(world.tick).toBe(2);
});

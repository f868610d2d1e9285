import {
  defineCommand,
  defineEvent,
  definePlugin,
  defineTrait,
  drawPose,
  emitEvent,
  integer,
  onEvent,
  random,
  readCommands,
  rememberPoses,
  sendCommand,
  spawnCollider,
  TransformTrait,
  VelocityTrait,
  wasPressed,
  InputTrait,
} from "stepwell";
import { characters, CharacterTrait, moveAndSlide } from "stepwell/characters";
import { forceReplay, sendInput, type TestPage } from "stepwell/testing";
import { Object3D, Vector3 } from "three";
import { expect, test } from "vitest";
import { floor, gap, obstacles, openRoom, positionOf, roomWithPage } from "./arena.ts";

const ManaTrait = defineTrait("prediction.mana", { points: 100, readyOn: 0, roll: 0 }, { ownerOnly: true });
const ScoreTrait = defineTrait("prediction.score", { points: 0 });
const DashingTrait = defineTrait("prediction.dashing", { left: 0 });
const StepsTrait = defineTrait("prediction.steps", { count: 0 });
const Dashed = defineEvent("prediction.dashed", { roll: 0 });

const rerun = new Set<number>();
const dash = definePlugin({
  name: "dash",
  requires: ["characters"],
  actions: { dash: { keys: ["ShiftLeft"] } },
  commands: { drink: defineCommand({ points: integer(1, 50) }) },
  systems: {
    motion: {
      dash: {
        character: true,
        answers: ["drink"],
        system(step) {
          for (const { character, payload } of readCommands(step, dash.commands.drink)) {
            character.edit(ManaTrait).points += payload.points;
          }
          step.world.query(ManaTrait, InputTrait).updateEach(([mana], her) => {
            if (!wasPressed(her, dash.actions.dash) || mana.points < 30 || step.tick < mana.readyOn) return;
            Object.assign(mana, { points: mana.points - 30, readyOn: step.tick + 90, roll: random(her) });
            her.add(DashingTrait({ left: 6 }));
            emitEvent(her, Dashed, { roll: mana.roll });
          });
          step.world.query(DashingTrait).updateEach(([dashing], her) => {
            moveAndSlide(her, [0.5, 0, 0]);
            if (--dashing.left === 0) her.remove(DashingTrait);
          });
          step.world.query(StepsTrait).updateEach(([steps], entity) => {
            steps.count++;
            if (step.rerunEntities) rerun.add(entity.id);
          });
        },
      },
    },
  },
  onCharacterSpawn: (_, her) => her.add(ManaTrait, ScoreTrait, StepsTrait),
});

const plugins = [characters(), dash];

test("her movement answers on the tick of the key", async () => {
  const { room, page, her } = await roomWithPage({ plugins, build: floor }, { latencyMs: 100 });
  sendInput(page.character, { move: [1, 0] });
  room.step();
  expect(positionOf(page.character).x).toBeCloseTo(5 / 60, 4);
  expect(positionOf(her).x).toBe(0);
});

test("a minute against fixed geometry, at a 200 ms round trip with jitter, needs no replay", async () => {
  const { room, page, her } = await roomWithPage(
    { plugins, build: obstacles },
    { latencyMs: 100, jitterMs: 20 },
  );
  const other = room.join({ latencyMs: 30 });
  room.step(60);
  let travelled = 0;
  for (let tick = 0; tick < 3600; tick++) {
    const [angle, was] = [Math.floor(tick / 25) * 2.1 + tick / 50, positionOf(her)];
    sendInput(page.character, {
      move: [Math.cos(angle), Math.sin(angle)],
      jump: tick % 47 === 0,
      yaw: angle,
    });
    if (tick === 1000) sendInput(page.character, { press: [dash.actions.dash] });
    sendInput(other.character, { move: [Math.sin(angle), Math.cos(angle)] });
    room.step();
    travelled += gap(was, positionOf(her));
  }
  sendInput(page.character, { move: [0, 0] });
  room.step(120);
  expect(travelled).toBeGreaterThan(200);
  expect(page.stats).toMatchObject({ corrections: 0, replays: 0 });
  expect(positionOf(page.character)).toEqual(positionOf(her));
  expect(gap(positionOf(other.world.entity(her.id)!), positionOf(her))).toBeLessThan(0.01);
});

test("M3: five replays across a dash leave one cost, one event and the room's number", async () => {
  const { room, page, her } = await roomWithPage({ plugins, build: floor }, { latencyMs: 100 });
  const other = room.join();
  room.world.spawn(StepsTrait);
  room.step(60);
  const heard = [page, other].map(({ world }) => {
    const rolls: number[] = [];
    onEvent(world, Dashed, ({ value }) => rolls.push(value.roll));
    return rolls;
  });
  rerun.clear();
  sendInput(page.character, { press: [dash.actions.dash] });
  room.step();
  const predicted = page.character.get(ManaTrait)!;
  for (let replay = 0; replay < 5; replay++) {
    room.step();
    expect(forceReplay(page)).toBeGreaterThan(10);
  }
  room.step(60);

  expect(predicted.points).toBe(70);
  expect(her.get(ManaTrait)).toEqual(predicted);
  expect(page.character.get(ManaTrait)).toEqual(predicted);
  expect(heard).toEqual([[predicted.roll], [predicted.roll]]);
  expect([...rerun]).toEqual([her.id]);
  expect(page.stats).toMatchObject({ replays: 5, corrections: 0 });
  expect(positionOf(page.character).x).toBeCloseTo(3, 3);
});

test("a dash that reaches the room late still costs once and is heard once", async () => {
  const { room, page, her } = await roomWithPage({ plugins, build: floor });
  let heard = 0;
  onEvent(page.world, Dashed, () => heard++);
  page.stall(1200);
  sendInput(page.character, { press: [dash.actions.dash] });
  room.step(240);
  expect([heard, her.get(ManaTrait)!.points]).toEqual([1, 70]);
  expect(page.character.get(ManaTrait)).toEqual(her.get(ManaTrait));
  expect(positionOf(page.character)).toEqual(positionOf(her));
});

test("a predicted command acts at once, and once through replays", async () => {
  const { room, page, her } = await roomWithPage({ plugins, build: floor }, { latencyMs: 100 });
  const result = sendCommand(page.world, dash.commands.drink, { points: 7 });
  for (let tick = 0; tick < 40; tick++) {
    room.step();
    forceReplay(page);
    expect(page.character.get(ManaTrait)!.points).toBe(107);
  }
  expect(await result).toEqual({ ok: true });
  expect(her.get(ManaTrait)!.points).toBe(107);
});

test("a field that she does not predict is applied as it arrives", async () => {
  const { room, page, her } = await roomWithPage({ plugins, build: floor });
  sendInput(page.character, { move: [1, 0], jump: true });
  her.set(ScoreTrait, { points: 5 });
  her.set(CharacterTrait, { pushForce: 10 });
  room.step(60);
  expect(page.character.get(ScoreTrait)).toEqual({ points: 5 });
  expect(page.character.get(CharacterTrait)!.pushForce).toBe(10);
  expect(page.stats.replays).toBe(0);
});

test("the room wins over a page that moves her by hand", async () => {
  const { room, page, her } = await roomWithPage({ plugins, build: floor });
  page.character.set(TransformTrait, { position: [50, 0, 0] });
  room.step(60);
  expect(positionOf(her).x).toBe(0);
  expect(positionOf(page.character)).toEqual(positionOf(her));
});

test("a correction eases in, with no jump in what is drawn", async () => {
  const room = await openRoom({ plugins, build: floor });
  const [drawn, places] = [new Object3D(), [] as number[]];
  const page: TestPage = room.join({
    latencyMs: 50,
    framesPerSecond: 144,
    beforeTick: () => rememberPoses(page.world),
    onFrame: (alpha) =>
      page.character && drawPose(page.character, alpha, drawn) && places.push(drawn.position.x),
  });
  room.step(120);
  moveAndSlide(room.characterOf(page), [1, 0, 0]);
  room.step(90);
  expect(page.stats).toMatchObject({ corrections: 1, replays: 1 });
  expect(places.at(-1)).toBeCloseTo(1, 4);
  expect(Math.max(...places.slice(1).map((x, frame) => Math.abs(x - places[frame])))).toBeLessThan(0.07);
});

test("M4: she is drawn at her place on a moving, turning deck, by her page and by another", async () => {
  const room = await openRoom({
    plugins,
    build: (world) =>
      void spawnCollider(world, { shape: { kind: "box", size: [4000, 1, 4000] }, position: [0, -2, 0] }),
  });
  const deck = spawnCollider(room.world, {
    shape: { kind: "box", size: [8, 0.4, 8] },
    position: [-2, -0.2, 0],
    body: "kinematic",
  });
  const [drawnDeck, drawnHer] = [new Object3D(), new Object3D()];
  let watching = false;
  const places: Vector3[] = [];
  const [page] = [0, 1].map(() => {
    const each: TestPage = room.join({
      latencyMs: 75,
      framesPerSecond: 75,
      beforeTick: () => rememberPoses(each.world),
      onFrame(alpha) {
        if (!watching) return;
        drawPose(each.world.entity(deck.id)!, alpha, drawnDeck);
        drawPose(each.world.entity(page.character.id)!, alpha, drawnHer);
        places.push(drawnDeck.worldToLocal(drawnHer.position.clone()));
      },
    });
    return each;
  });
  room.step(120);
  deck.set(VelocityTrait, { linear: [4, 0, 0], angular: [0, Math.PI / 6, 0] });
  room.step(90);
  const { replays } = page.stats;
  watching = true;
  room.step(300);
  watching = false;
  expect(places.length).toBeGreaterThan(700);
  expect(Math.max(...places.map((place) => gap(place, { x: 2, y: 0.2, z: 0 })))).toBeLessThan(0.02);

  sendInput(page.character, { move: [0, 1], jump: true });
  room.step(150);
  sendInput(page.character, { move: [0, 0] });
  room.step(60);
  expect(positionOf(page.character).y).toBeCloseTo(-1.5, 1);
  expect(positionOf(page.character)).toEqual(positionOf(room.characterOf(page)));
  expect(page.stats.replays).toBe(replays);
});

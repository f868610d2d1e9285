// A React game on the packed package, under Vite's dev server and StrictMode.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import { ControlledTrait, TransformTrait } from "stepwell";
import { dealDamage } from "stepwell/behaviours";
import { returnToSpawn } from "stepwell/characters";
import { serveRoom } from "stepwell/room";
import type { ViteDevServer } from "vite";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchChromium, PATIENCE } from "../browser/chromium.ts";
import { type Consumer, MINUTES } from "./consumer.ts";
import { viteOf } from "./packed.ts";
import { createYard, openYard } from "./yard-page.ts";
import * as scene from "./yard/scene.tsx";

let consumer: Consumer;
let browser: Browser;
let server: ViteDevServer;

beforeAll(async () => {
  [consumer, browser] = await Promise.all([createYard(), launchChromium()]);
  server = await viteOf(consumer.folder).createServer({ root: consumer.folder, server: { port: 0 } });
  await server.listen();
}, 10 * MINUTES);

afterAll(async () => {
  await Promise.all([browser?.close(), server?.close()]);
  consumer?.[Symbol.dispose]();
});

const open = (options?: { stopped: boolean }) => openYard(browser, server.resolvedUrls!.local[0], options);

test("R1: 50 mounts, some cut short, compile once and leave no world, loop or setup behind", async () => {
  const { page } = await open({ stopped: true });
  const outcome = await page.evaluate(async () => {
    let compiles = 0;
    for (const name of ["compile", "compileStreaming"] as const) {
      const compile = WebAssembly[name].bind(WebAssembly);
      WebAssembly[name] = (source: unknown) => (compiles++, compile(source as never));
    }
    const { probe } = yard;
    const ticksAFrame = new Set<number>();
    for (let round = 0; round < 50; round++) {
      const worlds = probe.worlds.size;
      const unmount = yard.mount({ blind: round % 10 > 1 });
      if (round % 2) {
        while (probe.worlds.size === worlds || (round % 10 === 1 && !probe.her)) await runFrames(1);
        await runFrames(1);
        const { tick } = probe.world;
        await runFrames(4);
        ticksAFrame.add((probe.world.tick - tick) / 4);
      }
      unmount();
    }
    // A canvas lets its own loop end a little after it unmounts.
    const waiting = async () =>
      requestAnimationFrame(() => {}) - (await runFrames(1), requestAnimationFrame(() => {})) + 1;
    while ((await waiting()) !== 0);
    const living = [...probe.worlds].filter(({ destroyed }) => !destroyed).length;
    return { compiles, worlds: probe.worlds.size, living, ticksAFrame: [...ticksAFrame], ...probe.counts };
  });
  expect(outcome).toMatchObject({
    compiles: 1,
    worlds: 25,
    living: 0,
    ticksAFrame: [1],
    setups: 25,
    disposals: 25,
  });
});

test("R1: two games at once have a world and a socket each", async () => {
  await using room = await serveRoom({ scene });
  const { page, poll } = await open();
  const sockets: { isClosed(): boolean }[] = [];
  page.on("websocket", (socket) => socket.url().startsWith(room.url) && sockets.push(socket));
  const unmounts = await page.evaluateHandle(
    (url) => [0, 1].map(() => yard.mount({ room: url, blind: true })),
    room.url,
  );
  await poll(() =>
    [...yard.probe.worlds].map((world) => world.query(yard.engine.ControlledTrait).length),
  ).toEqual([2, 2]);
  await unmounts.evaluate((each) => each.forEach((unmount) => unmount()));
  await expect.poll(() => sockets.map((socket) => socket.isClosed()), PATIENCE).toEqual([true, true]);
  await poll(() => yard.probe.counts).toMatchObject({ setups: 2, disposals: 2 });
  await expect.poll(() => room.world.query(ControlledTrait).length, PATIENCE).toBe(0);
});

test("R2: the HUD shows a blow and a reset, and 600 idle ticks render nothing", async () => {
  const { page, poll, play } = await open({ stopped: true });
  await play();
  const shown = () => poll(async () => (await runFrames(1), document.querySelector("b")!.textContent));
  await shown().toBe("100");
  await page.evaluate(() => yard.engine.dealDamage(yard.probe.her, { amount: 30 }));
  await shown().toBe("70");
  await page.evaluate(() => yard.probe.world.reset());
  await shown().toBe("100");
  const idle = await page.evaluate(async () => {
    const {
      renders,
      world: { tick },
    } = yard.probe;
    await runFrames(60, 6);
    return {
      hasRendered: renders > 0,
      renders: yard.probe.renders - renders,
      ticks: yard.probe.world.tick - tick,
    };
  });
  expect(idle).toEqual({ hasRendered: true, renders: 0, ticks: 600 });
});

test("R5: she and the camera are drawn at a steady speed, and never within a teleport", async () => {
  const { page, play } = await open({ stopped: true });
  await play();
  for (const perSecond of [59.94, 75, 144]) {
    const frames = await page.evaluate(async (rate) => {
      yard.engine.sendInput(yard.probe.her, { move: [1, 0] });
      await runFrames(10, rate);
      yard.probe.frames = [];
      await runFrames(100, rate);
      return yard.probe.frames.map((frame) => Object.values(frame));
    }, perSecond);
    const speeds = frames
      .slice(1)
      .flatMap((places, at) => places.map((x, which) => (x - frames[at][which]) * perSecond));
    expect(speeds).toHaveLength(2 * 99);
    expect(speeds.filter((speed) => Math.abs(speed / 5 - 1) > 0.01)).toEqual([]);
  }

  const drawn = await page.evaluate(async () => {
    const { probe, engine } = yard;
    const blink = (x: number) => () => probe.her.set(engine.TransformTrait, { position: [x, 0, 0] });
    engine.sendInput(probe.her, { move: [0, 0] });
    await runFrames(10);
    probe.frames = [];
    for (const move of [blink(100), () => engine.returnToSpawn(probe.her), blink(2)]) {
      move();
      await runFrames(7, 144);
    }
    return [...new Set(probe.frames.flatMap((frame) => Object.values(frame)))];
  });
  expect(drawn).toEqual([100, 0, 2]);
});

test("R2 and R5: two pages show the room's blow, and draw no point within her teleports", async () => {
  await using room = await serveRoom({ scene });
  const pages = [await open(), await open()];
  for (const { play } of pages) await play({ room: room.url });
  const her = room.world.entity(await pages[0].page.evaluate(() => yard.probe.her.id))!;
  dealDamage(her, { amount: 45 });
  await pages[0].poll(() => document.querySelector("b")!.textContent).toBe("55");

  const placesOn = ({ page }: (typeof pages)[number]) =>
    page.evaluate((name) => {
      const places = yard.probe.frames.flatMap((frame) =>
        name in frame ? Math.round(frame[name] * 20) / 20 + 0 : [],
      );
      return places.filter((x, at) => x !== places[at - 1]);
    }, `figure ${her.id}`);
  const places: number[] = [];
  for (const x of [0, 2, 100, 0]) {
    if (x) her.set(TransformTrait, { position: [x, 0, 0] });
    else returnToSpawn(her);
    places.push(x);
    for (const each of pages) await expect.poll(async () => (await placesOn(each)).at(-1), PATIENCE).toBe(x);
  }
  expect(await Promise.all(pages.map(placesOn))).toEqual([places, places]);
  // A page that outlived its room would log that.
  for (const { page } of pages) await page.close();
});

test("R3: a view and a system are swapped in as the game runs, and a new field starts it again", async () => {
  const { page, poll, play } = await open();
  await play();
  function edit(before: string, after: string) {
    const text = readFileSync(join(consumer.folder, "meter.plugin.tsx"), "utf8");
    expect(text).toContain(before);
    consumer.write("meter.plugin.tsx", text.replace(before, after));
  }
  const shown = () => poll(() => document.querySelector("output")?.textContent);
  const state = () =>
    page.evaluate(() => {
      const { world, worlds, counts, her } = yard.probe;
      const { runs, ...meter } = yard.engine.dumpWorld(world).traits.meter as { runs: number };
      const living = [...worlds].map(({ destroyed }) => !destroyed);
      return {
        missed: world.tick - runs,
        fields: Object.keys(meter),
        living,
        setups: counts.setups - counts.disposals,
        her: her?.id,
      };
    });
  await shown().toBe("first view, first system");
  const first = await state();
  expect(first).toMatchObject({ missed: 0, fields: ["edition"], living: [true], setups: 1 });

  edit("first view", "second view");
  await shown().toBe("second view, first system");
  edit("first system", "second system");
  await shown().toBe("second view, second system");
  expect(await state()).toEqual(first);

  edit("runs: 0,", "runs: 0, spare: 0,");
  await poll(
    () => yard.probe.worlds.size > 1 && yard.probe.her !== undefined && yard.probe.world.tick > 0,
  ).toBe(true);
  expect(await state()).toEqual({ ...first, fields: ["edition", "spare"], living: [false, true] });
});

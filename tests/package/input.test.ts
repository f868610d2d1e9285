// Real keys, buttons and fingers, on a production build under a strict Content-Security-Policy.
import type { Browser, BrowserContextOptions } from "playwright-core";
import type { PreviewServer } from "vite";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchChromium, PATIENCE } from "../browser/chromium.ts";
import { type Consumer, MINUTES } from "./consumer.ts";
import { viteOf } from "./packed.ts";
import { createYard, openYard } from "./yard-page.ts";
import type { AppProps } from "./yard/app.tsx";

let consumer: Consumer;
let browser: Browser;
let server: PreviewServer;

beforeAll(async () => {
  [consumer, browser] = await Promise.all([createYard(), launchChromium()]);
  await consumer.run("node", ["node_modules/vite/bin/vite.js", "build"]);
  const headers = { "Content-Security-Policy": "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'" };
  server = await viteOf(consumer.folder).preview({ root: consumer.folder, preview: { port: 0, headers } });
}, 10 * MINUTES);

afterAll(async () => {
  await Promise.all([browser?.close(), server?.close()]);
  consumer?.[Symbol.dispose]();
});

async function start(props?: AppProps, context?: BrowserContextOptions) {
  const { page, poll, play } = await openYard(browser, server.resolvedUrls!.local[0], {
    ...context,
    stopped: true,
  });
  await play(props);
  const after = (frames = 3) =>
    page.evaluate(async (count) => {
      await runFrames(count);
      const { input, counts, her } = yard.probe;
      const round = (value: number) => Math.round(value * 100) / 100 + 0;
      const [yaw, pitch, x, z] = [input.yaw, input.pitch, input.steer.x, input.steer.z].map(round);
      const jumping = her.get(yard.engine.TransformTrait)!.position.y > 0.1;
      return { steer: [x, z], yaw, pitch, jumping, swings: counts.swings };
    }, frames);
  return { page, poll, after };
}

const aimedAt = () => yard.probe.aim()?.entity?.get(yard.engine.NameTrait)?.name;

test("keys steer her until a text field takes them", async () => {
  const { page, after } = await start();
  await page.keyboard.down("KeyW");
  await page.keyboard.press("Space");
  expect(await after()).toMatchObject({ steer: [0, -1], jumping: true });
  await page.focus("input");
  await page.keyboard.type("a fox");
  expect(await after(60)).toMatchObject({ steer: [0, 0], swings: 0 });
  expect([await page.inputValue("input"), await page.locator("button").count()]).toEqual(["a fox", 0]);
});

test("a bound button acts, another drags the camera, and the pointer aims", async () => {
  const { page, after } = await start();
  async function drag(button: "left" | "right") {
    await page.mouse.move(200, 300);
    await page.mouse.down({ button });
    await page.mouse.move(300, 300, { steps: 2 });
    await page.mouse.up({ button });
  }
  await page.mouse.move(310, 125);
  expect(await page.evaluate(aimedAt)).toBe("boulder");
  await drag("left");
  expect(await after()).toMatchObject({ yaw: 0, swings: 1 });
  expect(await page.evaluate(aimedAt)).toBe("floor");
  await drag("right");
  await page.keyboard.down("KeyW");
  expect(await after()).toMatchObject({ yaw: -0.5, swings: 1, steer: [0.48, -0.88] });
});

test("the click that locks the pointer does not act, and losing the lock lets go", async () => {
  const { page, poll, after } = await start({ camera: { pointerLock: true } });
  await page.mouse.click(240, 200);
  await poll(() => document.pointerLockElement?.localName).toBe("canvas");
  const { yaw, swings } = await after();
  expect(swings).toBe(0);
  // Playwright's mouse has a position, and so no movement of its own under a lock.
  await page.evaluate(() =>
    document.pointerLockElement!.dispatchEvent(new PointerEvent("pointermove", { movementX: 200 })),
  );
  expect((await after()).yaw).toBeCloseTo(yaw - 0.5, 1);
  await page.mouse.down();
  expect((await after()).swings).toBe(1);
  await page.evaluate(() => document.exitPointerLock());
  await poll(async () => (await runFrames(1), yard.engine.isHeld(yard.probe.her, "meter.swing"))).toBe(false);
});

test("aiming by the pointer turns her, and neither the camera nor her keys", async () => {
  const { page, after } = await start({ camera: { aim: "pointer", pitch: -1 } });
  await page.mouse.move(400, 180);
  await page.keyboard.down("KeyW");
  expect(await after()).toMatchObject({ yaw: expect.closeTo(-Math.PI / 2, 1), pitch: 0, steer: [0, -1] });
});

test("a gamepad steers, looks and acts, and lets go when it is unplugged", async () => {
  const { page, after } = await start();
  const hold = (axes?: number[], pressed: number[] = []) =>
    page.evaluate(
      (pad) => {
        const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: pad.pressed.includes(index) }));
        navigator.getGamepads = () => [
          null,
          pad.axes ? ({ ...pad, mapping: "standard", buttons } as never) : null,
        ];
      },
      { axes, pressed },
    );
  await hold([0.1, -0.1, 0.1, 0]);
  expect(await after()).toMatchObject({ steer: [0, 0], yaw: 0 });
  await hold([0.575, 0, 0, 0], [0, 2]);
  expect(await after(6)).toMatchObject({ steer: [0.5, 0], jumping: true, swings: 1 });
  await hold([0, -1, 1, 0]);
  await after(20);
  await hold();
  expect(await after()).toMatchObject({ steer: [0, 0], yaw: -1 });
});

test("one finger steers while others press a button and turn the camera", async () => {
  const { page, after } = await start(
    {},
    { hasTouch: true, isMobile: true, viewport: { width: 390, height: 700 } },
  );
  const session = await page.context().newCDPSession(page);
  const touch = (type: "touchStart" | "touchMove" | "touchEnd", ...points: { x: number; y: number }[]) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map((point, id) => ({ ...point, id })),
    });
  const middleOf = async (selector: string) => {
    const { x, y, width, height } = (await page.locator(selector).boundingBox())!;
    return { x: x + width / 2, y: y + height / 2 };
  };
  const [stick, swing] = [await middleOf(".stepwell-touch-stick"), await middleOf("text=Swing")];
  const pushed = { x: stick.x, y: stick.y - 200 };
  await touch("touchStart", stick);
  await touch("touchMove", pushed);
  await touch("touchStart", pushed, swing);
  await touch("touchStart", pushed, swing, { x: 100, y: 200 });
  await touch("touchMove", pushed, swing, { x: 200, y: 200 });
  await expect.poll(() => after(), PATIENCE).toMatchObject({ yaw: -0.5, swings: 1, steer: [0.48, -0.88] });
  await touch("touchEnd");
  await expect.poll(() => after(), PATIENCE).toMatchObject({ steer: [0, 0], swings: 1 });
});

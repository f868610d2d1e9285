// The demo as `npm start` serves it, played in two tabs of real Chromium.
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Browser, Page } from "playwright-core";
import type { InstancedMesh } from "three";
import { afterAll, afterEach, beforeAll, expect, test, vi } from "vitest";
import { type ServedGame, serveGame } from "../../dist/cli/room.js";
import { launchChromium } from "./chromium.ts";
import { appearance, openDemo, placeOf, poll, VIEWPORT } from "./demo-page.ts";

const saves = mkdtempDisposableSync(join(tmpdir(), "stepwell-demo-"));
let demo: ServedGame;
let browser: Browser;
let ada: Page, bea: Page;
const errors: string[] = [];

function serve(port: number): Promise<ServedGame> {
  vi.stubEnv("STEPWELL_SAVES", saves.path);
  return serveGame({ port, timeoutSeconds: 200 }, { cwd: join(import.meta.dirname, "../../web-demo") });
}

/** Waits for the other page to draw her where her own does, at rest. */
async function expectAgreement(her: Page, other: Page): Promise<void> {
  await poll(async () => {
    const [own, seen] = [await placeOf(her, "me"), await placeOf(other, "other")];
    return Math.hypot(own.x - seen.x, own.y - seen.y, own.z - seen.z);
  }).toBeLessThan(0.03);
}

beforeAll(async () => {
  demo = await serve(0);
  browser = await launchChromium();
  const context = await browser.newContext({ viewport: VIEWPORT });
  ada = await openDemo(context, demo.page!, errors);
  bea = await openDemo(context, demo.page!, errors);
}, 300_000);

afterEach(() => expect(errors.splice(0)).toEqual([]));

afterAll(async () => {
  await browser?.close();
  await demo?.[Symbol.asyncDispose]();
  saves.remove();
});

test("both pages draw the level and count two players", async () => {
  for (const page of [ada, bea]) {
    await page.getByText("2 players").waitFor();
    await poll(() => page.evaluate(() => drawn.triangles)).toBeGreaterThan(5000);
  }
});

test("each sees the other jump and walk", async () => {
  for (const [her, other, key] of [
    [ada, bea, "KeyA"],
    [bea, ada, "KeyD"],
  ] as const) {
    await expectAgreement(her, other);
    const start = await placeOf(other, "other");
    await poll(async () => {
      await her.keyboard.press("Space");
      return (await placeOf(other, "other")).y - start.y;
    }).toBeGreaterThan(0.5);
    await her.keyboard.down(key);
    await poll(async () => Math.abs((await placeOf(other, "other")).x - start.x)).toBeGreaterThan(1);
    await her.keyboard.up(key);
    await expectAgreement(her, other);
  }
});

test("with 150 ms added, she moves on the frame of the key", async () => {
  await ada.getByRole("switch").check();
  const roundTripMs = async () => parseInt((await ada.getByText("round trip").textContent())!);
  await poll(roundTripMs).toBeGreaterThanOrEqual(140);

  // A frame so late that the room could have answered shows nothing, so the key is tried again.
  const tapAfterAFrame = async (code: string) => {
    const frame = () => new Promise<void>((resolve) => (drawn.onFrame = resolve));
    const x = () => drawn.scene.getObjectByName("me")!.matrixWorld.elements[12];
    await frame();
    const earlier = x();
    await frame();
    const [before, startMs] = [x(), performance.now()];
    window.dispatchEvent(new KeyboardEvent("keydown", { code }));
    await frame();
    window.dispatchEvent(new KeyboardEvent("keyup", { code }));
    return earlier === before && performance.now() - startMs < 140 && x() > before;
  };
  await poll(() => ada.evaluate(tapAfterAFrame, "KeyD")).toBe(true);
  await expectAgreement(ada, bea);
});

test("a dash carries her and spends the stamina in the HUD, which the scene's props set", async () => {
  const stamina = ada.getByRole("progressbar", { name: "Stamina" });
  expect([await stamina.getAttribute("max"), await stamina.getAttribute("value")]).toEqual(["120", "120"]);
  const start = await placeOf(bea, "other");
  await poll(async () => {
    await ada.keyboard.press("ShiftLeft");
    return Number(await stamina.getAttribute("value"));
  }).toBeLessThan(100);
  // She goes the way she faces, and a tap of a key may have turned her only part of the way.
  await poll(async () => {
    const { x, z } = await placeOf(bea, "other");
    return Math.hypot(x - start.x, z - start.z);
  }).toBeGreaterThan(1);
  await expectAgreement(ada, bea);
});

test("a command gives her a second wind", async () => {
  const button = ada.getByRole("button", { name: "Second wind" });
  await poll(async () => {
    await ada.keyboard.press("ShiftLeft");
    await ada.keyboard.press("KeyR");
    return button.isDisabled();
  }).toBe(true);
});

test("a click walks her", async () => {
  const start = await placeOf(ada, "other");
  await bea.mouse.click(VIEWPORT.width / 2 - 130, VIEWPORT.height / 2 - 25);
  await poll(async () => start.z - (await placeOf(ada, "other")).z).toBeGreaterThan(1);
});

test("the lift goes up and the deck turns", async () => {
  await poll(async () => (await placeOf(bea, "lift")).y).toBeLessThan(0.2);
  await poll(async () => (await placeOf(bea, "lift")).y).toBeGreaterThan(3.4);
  const { turn } = await placeOf(bea, "deck");
  await poll(async () => Math.abs((await placeOf(bea, "deck")).turn - turn)).toBeGreaterThan(0.5);
});

test("each tab is the same player after the room restarts", async () => {
  await expectAgreement(bea, ada);
  const before = [await placeOf(ada, "me"), await placeOf(bea, "me")];
  for (const page of [ada, bea]) await page.goto("about:blank");
  await demo[Symbol.asyncDispose]();
  demo = await serve(Number(new URL(demo.page!).port));
  for (const [index, page] of [ada, bea].entries()) {
    await page.goto(`${demo.page}?plain`);
    await appearance(page);
    const { x, z } = await placeOf(page, "me");
    expect(Math.hypot(x - before[index].x, z - before[index].z)).toBeLessThan(0.5);
  }
});

test("one begins the round, and the other sees a crowd of wisps come down to the lamp", async () => {
  await ada.getByRole("button", { name: "Begin" }).click();
  await bea.getByText("wave 1 of 3").waitFor();
  const wispsBelowThePlaza = () => {
    const { count, instanceMatrix } = drawn.scene.getObjectByName("wisp") as InstancedMesh;
    return Array.from({ length: count }, (_, wisp) => instanceMatrix.array[wisp * 16 + 13]).filter(
      (y) => y < -1,
    ).length;
  };
  await poll(() => bea.evaluate(wispsBelowThePlaza)).toBeGreaterThan(5);
});

test("the devtools open over the game", async () => {
  await ada.keyboard.press("Backquote");
  await ada.getByRole("complementary", { name: "Devtools" }).getByRole("tabpanel").waitFor();
  await ada.getByRole("button", { name: "Close devtools" }).click();
});

test("a page that closes leaves the room", async () => {
  await bea.close();
  await ada.getByText("1 player").waitFor();
});

// The demo as `npm start` serves it, played in two pages of real Chromium.
import type { Browser, Page } from "playwright-core";
import type { InstancedMesh, Scene, WebGLRenderer } from "three";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { serveDemo } from "../../web-demo/serve.ts";
import { launchChromium, newPage, PATIENCE } from "./chromium.ts";

declare global {
  /** What the page's last frame drew. */
  var drawn: { scene: Scene; triangles: number; onFrame?: () => void };
}

/** Runs in the page. three.js announces each renderer to its devtools, so the demo needs no door for tests. */
function watchRenderer(): void {
  const devtools = new EventTarget();
  Object.assign(window, { __THREE_DEVTOOLS__: devtools });
  devtools.addEventListener("observe", (event) => {
    const renderer = (event as CustomEvent<WebGLRenderer>).detail;
    if (!("domElement" in renderer)) return;
    const render = renderer.render.bind(renderer);
    renderer.render = (scene, camera) => {
      const watched = (globalThis.drawn ??= { scene: scene as Scene, triangles: 0 });
      scene.updateMatrixWorld();
      camera.updateMatrixWorld();
      // Software WebGL would take both cores, so only the first frame with both players in it is rasterised.
      if (watched.triangles === 0 && scene.getObjectByName("me") && scene.getObjectByName("other")) {
        render(scene, camera);
        watched.triangles = renderer.info.render.triangles;
      }
      watched.onFrame?.();
    };
  });
}

let demo: Awaited<ReturnType<typeof serveDemo>>;
let browser: Browser;
let ada: Page, bea: Page;
const errors: string[][] = [];

async function join(): Promise<Page> {
  const opened = await newPage(browser);
  errors.push(opened.errors);
  await opened.page.addInitScript(watchRenderer);
  await opened.page.goto(`${demo.url}?plain`);
  await opened.page.waitForFunction(() => globalThis.drawn?.scene.getObjectByName("me"));
  return opened.page;
}

const placeOf = (page: Page, name: string) =>
  page.evaluate((wanted) => {
    const [x, y, z, , turn] = [12, 13, 14, 15, 0].map(
      (at) => drawn.scene.getObjectByName(wanted)!.matrixWorld.elements[at],
    );
    return { x, y, z, turn };
  }, name);

const poll = <Value>(read: () => Promise<Value>) => expect.poll(read, { ...PATIENCE, interval: 20 });

/** Waits for the other page to draw her where her own does, at rest. */
async function expectAgreement(her: Page, other: Page): Promise<void> {
  await poll(async () => {
    const [own, seen] = [await placeOf(her, "me"), await placeOf(other, "other")];
    return Math.hypot(own.x - seen.x, own.y - seen.y, own.z - seen.z);
  }).toBeLessThan(0.03);
}

beforeAll(async () => {
  demo = await serveDemo(0);
  browser = await launchChromium();
  ada = await join();
  bea = await join();
}, 300_000);

afterEach(() => void expect(errors.flat()).toEqual([]));

afterAll(async () => {
  await browser?.close();
  await demo?.[Symbol.asyncDispose]();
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
  const stamina = ada.getByRole("progressbar");
  expect([await stamina.getAttribute("max"), await stamina.getAttribute("value")]).toEqual(["120", "120"]);
  const start = await placeOf(bea, "other");
  await poll(async () => {
    await ada.keyboard.press("ShiftLeft");
    return Number(await stamina.getAttribute("value"));
  }).toBeLessThan(100);
  await poll(async () => (await placeOf(bea, "other")).x - start.x).toBeGreaterThan(4);
  await expectAgreement(ada, bea);
});

test("a click walks her", async () => {
  const start = await placeOf(bea, "other");
  await ada.mouse.click(240, 150);
  await poll(async () => start.z - (await placeOf(bea, "other")).z).toBeGreaterThan(1);
});

test("a command brings the crowd to her, on the other page too", async () => {
  await ada.getByRole("button", { name: "Hold out bread" }).click();
  await ada.getByRole("button", { name: "Put the bread away" }).waitFor();
  const ducklingsNearHer = () => {
    const her = drawn.scene.getObjectByName("other")!.matrixWorld.elements;
    const { count, instanceMatrix } = drawn.scene.getObjectByName("flock") as InstancedMesh;
    const gap = (duckling: number, at: number) => instanceMatrix.array[duckling * 16 + at] - her[at];
    return Array.from({ length: count }, (_, each) => Math.hypot(gap(each, 12), gap(each, 14))).filter(
      (metres) => metres < 5,
    ).length;
  };
  await poll(() => bea.evaluate(ducklingsNearHer)).toBeGreaterThan(60);
});

test("the lift goes up and the deck turns", async () => {
  await poll(async () => (await placeOf(bea, "lift")).y).toBeLessThan(0.2);
  await poll(async () => (await placeOf(bea, "lift")).y).toBeGreaterThan(3.4);
  const { turn } = await placeOf(bea, "deck");
  await poll(async () => Math.abs((await placeOf(bea, "deck")).turn - turn)).toBeGreaterThan(0.5);
});

test("a page that closes leaves the room", async () => {
  await bea.close();
  await ada.getByText("1 player").waitFor();
});

// The demo as static files in a folder of a web server, played alone by a bot that has only the keyboard.
import { execFileSync } from "node:child_process";
import { mkdtempDisposableSync, readdirSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Browser, Page } from "playwright-core";
import { preview, type PreviewServer } from "vite";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { launchChromium } from "./chromium.ts";
import { appearance, openDemo, poll, VIEWPORT } from "./demo-page.ts";

const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

declare global {
  /** How much time each frame takes, on the page's clock. */
  var frameMs: number;
}

/** Runs in the page: time goes by frames, so a round lasts seconds and a slow machine plays it as well as any. */
function takeTheClock(): void {
  const request = requestAnimationFrame.bind(window);
  let nowMs = 0;
  globalThis.frameMs = 50;
  request(function advance() {
    nowMs += frameMs;
    request(advance);
  });
  window.requestAnimationFrame = (callback) => request(() => callback(nowMs));
  Object.defineProperty(document.timeline, "currentTime", { get: () => nowMs });
}

/** Runs in the page. She walks to where the lamp leaves its gifts, then holds her fire key and casts until the round ends. */
async function defendTheLamp(): Promise<void> {
  const frame = () => new Promise<void>((resolve) => (drawn.onFrame = resolve));
  const key = (code: string, isDown: boolean) =>
    dispatchEvent(new KeyboardEvent(isDown ? "keydown" : "keyup", { code }));
  key("KeyF", true);
  for (let frames = 0; document.querySelector(".waves"); frames++) {
    const [x, , z] = drawn.scene.getObjectByName("me")!.matrixWorld.elements.slice(12);
    const steering = { KeyW: z > 2.8, KeyS: z < 1.6, KeyA: x > 0.6, KeyD: x < -0.6 };
    for (const [code, isDown] of Object.entries(steering)) key(code, isDown);
    const tapped = ["Digit1", "Digit3", "Digit2", "KeyH"][frames % 4];
    key(tapped, true);
    key(tapped, false);
    globalThis.frameMs = 150;
    await frame();
  }
  for (const code of ["KeyF", "KeyW", "KeyS", "KeyA", "KeyD"]) key(code, false);
}

const site = mkdtempDisposableSync(join(tmpdir(), "stepwell-site-"));
const errors: string[] = [];
let server: PreviewServer;
let browser: Browser;
let page: Page;

const heading = () => page.getByRole("region", { name: "Round" }).getByRole("heading").textContent();
const coins = async () => Number(await page.getByLabel("Coins").textContent());

beforeAll(async () => {
  execFileSync(
    "npx",
    ["vite", "build", "web-demo", "--emptyOutDir", "--outDir", join(site.path, "games/lamp")],
    {
      env: { ...process.env, NODE_ENV: "production" },
    },
  );
  server = await preview({
    configFile: false,
    appType: "mpa",
    build: { outDir: site.path },
    preview: { port: 0, headers: { "Content-Security-Policy": POLICY } },
  });
  browser = await launchChromium();
  const context = await browser.newContext({ viewport: VIEWPORT });
  await context.addInitScript(takeTheClock);
  page = await openDemo(context, `${server.resolvedUrls!.local[0]}games/lamp/`, errors);
}, 300_000);

afterEach(() => expect(errors.splice(0)).toEqual([]));

afterAll(async () => {
  await browser?.close();
  await server?.close();
  site.remove();
});

test("the page carries its own policy, which is enforced, and no devtools", async () => {
  expect(await page.locator("meta[http-equiv=Content-Security-Policy]").getAttribute("content")).toBe(POLICY);
  await page.evaluate(() => document.body.setAttribute("style", "color: red"));
  await poll(async () => errors.join()).toContain("style-src-attr inline");
  errors.length = 0;

  const assets = join(site.path, "games/lamp/assets");
  const scripts = readdirSync(assets).filter((name) => name.endsWith(".js"));
  expect(scripts.map((name) => readFileSync(join(assets, name), "utf8")).join()).not.toContain(
    "stepwell-devtools",
  );
});

test("a bot wins the first night, and wears the ring that it left her", async () => {
  await page.getByRole("button", { name: "Begin" }).click();
  await page.getByText("wave 1 of 3").waitFor();
  await page.evaluate(defendTheLamp);
  expect(await heading()).toBe("The lamp burns on");
  expect(await coins()).toBeGreaterThan(0);

  await page.keyboard.press("KeyI");
  await page.getByRole("button", { name: "Garnet ring" }).click();
  await page.getByRole("button", { name: "Equip", exact: true }).click();
  await page.getByRole("group", { name: "Equipped" }).getByRole("button", { name: "Garnet ring" }).waitFor();
}, 300_000);

test("a reload keeps her coins, her ring, her record and the next night", async () => {
  const before = await coins();
  await page.reload();
  await appearance(page);
  expect(await heading()).toBe("The Last Lamp");
  expect(await coins()).toBe(before);
  await page.getByText("You have banished 57.").waitFor();
  expect(await page.getByRole("button", { name: "Moonrise" }).isEnabled()).toBe(true);
  expect(await page.getByRole("button", { name: "Eclipse" }).isEnabled()).toBe(false);
  await page.keyboard.press("KeyI");
  await page.getByRole("group", { name: "Equipped" }).getByRole("button", { name: "Garnet ring" }).waitFor();
  await page.keyboard.press("KeyI");
});

test("a keeper who does nothing loses the round", async () => {
  await page.getByRole("button", { name: "Begin" }).click();
  await page.evaluate(() => (globalThis.frameMs = 250));
  await poll(heading).toBe("Darkness falls");
  await page.getByText("The lamp is out.").waitFor();
});

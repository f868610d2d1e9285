// The glade, built by Vite and served under a Content-Security-Policy that allows only WebAssembly beyond `self`.
import { execFile } from "node:child_process";
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Browser, BrowserContextOptions } from "playwright-core";
import type { World } from "stepwell";
import { addSpawnPoint } from "stepwell/characters";
import { serveRoom } from "stepwell/room";
import { preview } from "vite";
import { ROOT } from "../../scripts/commands.ts";
import { PATIENCE } from "../browser/chromium.ts";
import { build, KIT, plugins } from "./glade/game.ts";

const root = join(import.meta.dirname, "glade");

export const SCREENS = {
  desktop: { viewport: { width: 1280, height: 720 } },
  phone: { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true },
  "phone on its side": { viewport: { width: 740, height: 360 }, hasTouch: true, isMobile: true },
} satisfies Record<string, BrowserContextOptions>;

/** Gives a temporary folder. Vite runs apart, as it takes `NODE_ENV` from its process. */
export async function buildGlade(NODE_ENV: "development" | "production") {
  const folder = mkdtempDisposableSync(join(tmpdir(), "stepwell-"));
  const args = [join(ROOT, "node_modules/vite/bin/vite.js"), "build", root, "--outDir", folder.path];
  await promisify(execFile)(process.execPath, args, { env: { ...process.env, NODE_ENV } });
  return folder;
}

/** Its room is at /room, as the policy allows no other origin. */
export async function serveGlade(NODE_ENV: "development" | "production") {
  let roomWorld: World;
  function setUp(world: World): void {
    build((roomWorld = world));
    addSpawnPoint(world, KIT);
  }
  const room = await serveRoom({ plugins, build: setUp, port: 0, save: false, log: false });
  const folder = await buildGlade(NODE_ENV);
  const headers = { "Content-Security-Policy": "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'" };
  const proxy = { "/room": { target: room.url, ws: true, rewrite: () => "/" } };
  const server = await preview({
    root,
    configFile: false,
    build: { outDir: folder.path },
    preview: { host: "127.0.0.1", port: 0, headers, proxy },
  });

  /** A page whose character has appeared, and every error that it throws or logs, the policy's included. */
  async function open(browser: Browser, screen: BrowserContextOptions, query = "") {
    const page = await browser.newPage(screen);
    const errors: string[] = [];
    page.setDefaultTimeout(PATIENCE.timeout);
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await page.route("**/favicon.ico", (route) => route.fulfill());
    await page.goto(server.resolvedUrls!.local[0] + query);
    await page.getByRole("button", { name: "Frost nova" }).waitFor({ state: "attached" });
    return { page, errors };
  }
  async function close(): Promise<void> {
    await Promise.all([server.close(), room.close()]);
    folder.remove();
  }
  return { open, close, roomWorld: () => roomWorld };
}

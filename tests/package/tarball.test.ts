import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import type * as Vite from "vite";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { ROOT } from "../../scripts/commands.ts";
import { launchChromium, newPage } from "../browser/chromium.ts";
import { BASKET, Consumer, MINUTES } from "./consumer.ts";
import { installPacked, viteOf } from "./packed.ts";

const consumer = new Consumer();
const root = consumer.folder;
let browser: Browser;
let vite: typeof Vite;

beforeAll(async () => {
  // With neither three.js nor React Three Fiber: no entry point may need them to load.
  await installPacked(root, { draws: false });
  await consumer.hideRust();
  vite = viteOf(root);
  browser = await launchChromium();

  consumer.write(
    "index.html",
    `<link rel="icon" href="data:,"><p></p><p></p><p></p><script type="module" src="/main.tsx"></script>`,
  );
  consumer.write(
    "main.tsx",
    `import { createRoot } from "react-dom/client";
    import { Game, useWorld } from "stepwell/react";
    import { basket } from "./orchard.ts";
    const [page, worker, game] = document.querySelectorAll("p");
    page.textContent = "page " + JSON.stringify(basket);
    new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }).onmessage = ({ data }) => {
      worker.textContent = "worker " + JSON.stringify(data);
    };
    const Plugins = () => "plugins " + useWorld().plugins.length;
    createRoot(game).render(<Game><Plugins /></Game>);`,
  );
  consumer.write(
    "worker.ts",
    // Vite bundles a worker as a classic script unless told otherwise, which allows no top-level await.
    `import { createHeadlessGame } from "stepwell/testing";
    void createHeadlessGame().then((game) => (game.step(60), postMessage(game.world.tick)));`,
  );
}, 10 * MINUTES);

afterAll(async () => {
  await browser?.close();
  consumer[Symbol.dispose]();
});

test("with no Rust, the example typechecks under strict and runs in plain Node", async () => {
  await expect(consumer.run("cargo", ["--version"])).rejects.toThrow("ENOENT");
  expect(await consumer.typecheck("orchard.ts")).toBe("");
  expect(await consumer.runExample()).toEqual(BASKET);
});

test("every entry point typechecks and loads in plain Node, with no three.js", async () => {
  const { exports } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  const entries = Object.keys(exports).filter((entry) => exports[entry].types);
  const imports = entries.map(
    (entry, index) => `export * as entry${index} from "${join("stepwell", entry)}";`,
  );
  consumer.write("entries.ts", imports.join("\n"));
  expect(entries).toEqual(expect.arrayContaining([".", "./react", "./room", "./testing"]));
  expect(await consumer.typecheck("entries.ts")).toBe("");
  expect(await consumer.run("node", ["entries.ts"])).toBe("");
});

test("a scene with no React Three Fiber says what to install", async () => {
  consumer.write(
    "scene.ts",
    `import { createHeadlessGame } from "stepwell/testing"; await createHeadlessGame({ scene: () => null });`,
  );
  await expect(consumer.run("node", ["scene.ts"])).rejects.toThrow(
    "npm install react three @react-three/fiber",
  );
});

test.each(["node", "jsdom"])("R4: it steps under Vitest in %s", async (environment) => {
  consumer.write(
    "orchard.test.ts",
    `import { expect, test } from "vitest";
    import { basket } from "./orchard.ts";
    test("gathers", () => expect(basket).toEqual(${JSON.stringify(BASKET)}));`,
  );
  const args = [
    "node_modules/vitest/vitest.mjs",
    "run",
    "--environment",
    environment,
    "--reporter",
    "tap-flat",
  ];
  expect(await consumer.run("node", args)).toMatch(/^ok 1 .*gathers/m);
});

async function expectToStep(server: Vite.ViteDevServer | Vite.PreviewServer): Promise<void> {
  onTestFinished(() => server.close());
  const { page, errors } = await newPage(browser);
  await page.goto(server.resolvedUrls!.local[0]);
  const shown = async () => [
    ...errors,
    ...(await page
      .locator("p")
      .allTextContents()
      .catch(() => [])),
  ];
  await expect
    .poll(shown, { timeout: 100_000 })
    .toEqual([`page ${JSON.stringify(BASKET)}`, "worker 60", "plugins 0"]);
  await page.close();
}

test("R4: it steps on a page and in a worker under Vite's dev server", async () => {
  const server = await vite.createServer({ root, logLevel: "warn", server: { port: 0 } });
  await expectToStep(await server.listen());
});

test("R4: it steps in a Vite build with a base path, and names the URL when that answers with HTML", async () => {
  await consumer.run("node", ["node_modules/vite/bin/vite.js", "build", "--base", "/games/orchard/"]);
  const server = await vite.preview({ root, base: "/games/orchard/", preview: { port: 0 } });
  await expectToStep(server);

  const { page, errors } = await newPage(browser);
  await page.route("**/*.wasm", (route) =>
    route.fulfill({ contentType: "text/html", body: "<!doctype html>" }),
  );
  await page.goto(server.resolvedUrls!.local[0]);
  await expect
    .poll(() => errors.join(), { timeout: 100_000 })
    .toMatch(/\/games\/orchard\/assets\/stepwell.*\.wasm.*HTML.*loadEngine\(url\)/);
});

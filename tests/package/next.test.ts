import { spawn } from "node:child_process";
import { cpSync } from "node:fs";
import { basename, join } from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { launchChromium, newPage, PATIENCE } from "../browser/chromium.ts";
import { BASKET, Consumer, MINUTES } from "./consumer.ts";
import { installPacked } from "./packed.ts";

const NEXT = "next@^16.5.3";

test("R4: it steps under Next.js, on the page and on the server", { timeout: 15 * MINUTES }, async () => {
  using consumer = new Consumer();
  using tools = new Consumer();
  const installNext = ["install", "--prefer-offline", "--no-audit", "--no-fund", "--legacy-peer-deps", NEXT];
  await Promise.all([installPacked(consumer.folder), tools.run("npm", installNext)]);
  cpSync(join(tools.folder, "node_modules"), join(consumer.folder, "node_modules"), {
    recursive: true,
    filter: (file) => basename(file) !== ".bin",
    force: false,
    verbatimSymlinks: true,
  });
  consumer.env.NEXT_TELEMETRY_DISABLED = "1";

  consumer.write(
    "app/layout.tsx",
    `export default ({ children }: { children: React.ReactNode }) => <html><body>{children}</body></html>;`,
  );
  consumer.write(
    "app/play.tsx",
    `"use client";
    import { TransformTrait } from "stepwell";
    import { characters } from "stepwell/characters";
    import { CharacterSpawn, Game, useCharacter, useTrait } from "stepwell/react";
    const Fall = () => <output>{useTrait(useCharacter(), TransformTrait, ({ position }) => position.y < -1) ? "fell" : "stands"}</output>;
    export const Play = () => <Game plugins={[characters()]} loading="loading"><CharacterSpawn /><Fall /></Game>;`,
  );
  consumer.write("app/page.tsx", `import { Play } from "./play"; export default () => <Play />;`);
  consumer.write(
    "app/basket/route.ts",
    `import { behaviours } from "stepwell/behaviours";
    export const GET = async () => Response.json([behaviours().name, (await import("../../orchard")).basket]);`,
  );
  consumer.write("public/favicon.ico", "");
  const next = "node_modules/next/dist/bin/next";
  await consumer.run("node", [next, "build"]);

  const server = spawn("node", [next, "start", "--hostname", "127.0.0.1", "--port", "0"], {
    cwd: consumer.folder,
    env: consumer.env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => void server.kill());
  let url: string | undefined;
  createInterface(server.stdout).on("line", (line) => (url ??= /http:\/\/127\.0\.0\.1:\d+/.exec(line)?.[0]));
  await expect.poll(() => url, PATIENCE).toBeDefined();

  expect(await (await fetch(`${url}/basket`)).json()).toEqual(["behaviours", BASKET]);
  expect(await (await fetch(url!)).text()).toContain("loading");
  await using browser = await launchChromium();
  const { page, errors } = await newPage(browser);
  await page.goto(url!);
  await expect
    .poll(async () => [...errors, ...(await page.locator("output").allTextContents())], PATIENCE)
    .toEqual(["fell"]);
});

// Follows docs/tutorial.md block by block, and plays the game wherever it says to.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { stripVTControlCharacters } from "node:util";
import type { Browser } from "playwright-core";
import { expect, test } from "vitest";
import { ROOT } from "../../scripts/commands.ts";
import { launchChromium, newPage, PATIENCE } from "../browser/chromium.ts";
import { Consumer, MINUTES } from "../package/consumer.ts";
import { installPacked } from "../package/packed.ts";

const tutorial = readFileSync(join(ROOT, "docs/tutorial.md"), "utf8");

async function serve(command: string, cwd: string, env: NodeJS.ProcessEnv) {
  // A group of its own, as npm passes no signal on to what it has started.
  const server = spawn(command, {
    cwd,
    env,
    shell: true,
    detached: true,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const closed = once(server, "close");
  for await (const line of createInterface(server.stdout)) {
    const url = /http:\/\/\S+/.exec(stripVTControlCharacters(line))?.[0];
    const stop = async () => {
      process.kill(-server.pid!);
      server.stdout.resume();
      await closed;
    };
    if (url) return { url, [Symbol.asyncDispose]: stop };
  }
  throw new Error(`${command} printed no address`);
}

async function open(browser: Browser, url: string) {
  const { page, errors } = await newPage(browser, { viewport: { width: 320, height: 200 } });
  await page.goto(url);
  const read = async () => [
    ...errors,
    ...(await page
      .locator("output")
      .allTextContents()
      .catch(() => [])),
  ];
  const shows = (text: string) => expect.poll(read, PATIENCE).toEqual([text]);
  return { keyboard: page.keyboard, shows, [Symbol.asyncDispose]: () => page.close() };
}

async function playAlone(browser: Browser, url: string) {
  await using page = await open(browser, url);
  await page.shows("Coins: 0. Players: 1.");
  await page.keyboard.down("KeyW");
  await page.shows("Coins: 15. Players: 1.");
}

async function playTogether(browser: Browser, url: string) {
  await using first = await open(browser, url);
  await using second = await open(browser, url);
  for (const page of [first, second]) await page.shows("Coins: 0. Players: 2.");
  await first.keyboard.down("KeyW");
  await first.keyboard.press("KeyQ");
  await first.shows("Coins: 15. Players: 2.");
  await second.shows("Coins: 0. Players: 2.");
}

test("the tutorial leads from an empty Vite app to two players", { timeout: 10 * MINUTES }, async () => {
  using consumer = new Consumer();
  await using browser = await launchChromium();
  let folder = ".";
  const cwd = () => join(consumer.folder, folder);
  const played: string[] = [];

  async function follow(command: string) {
    const words = command.split(" ");
    const play =
      command === "npm run dev" ? playAlone : command.startsWith("npx stepwell room") && playTogether;
    if (words[0] === "cd") folder = words[1];
    else if (command.startsWith("npm install")) {
      await installPacked(cwd());
      expect(words.slice(2).filter((name) => !existsSync(join(cwd(), "node_modules", name)))).toEqual([]);
    } else if (play) {
      await consumer.run("npx", ["tsc", "--build"], cwd());
      await using server = await serve(
        `${command}${words[0] === "npm" ? " --" : ""} --port 0`,
        cwd(),
        consumer.env,
      );
      await play(browser, server.url);
      played.push(play.name);
    } else await consumer.run(words[0], words.slice(1), cwd());
  }

  for (const [, language, file, text] of tutorial.matchAll(/^```(\w+) ?(.*)\n([^]*?)^```$/gm)) {
    if (language !== "sh") consumer.write(join(folder, file), text);
    else for (const command of text.trim().split("\n")) await follow(command);
  }
  expect(played).toEqual(["playAlone", "playTogether"]);
});

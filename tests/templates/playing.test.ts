import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { launchChromium, newPage, PATIENCE } from "../browser/chromium.ts";
import { Project } from "../cli/program.ts";
import { INSTALL_MS, packedGame } from "./packed.ts";

async function startRound(page: Page): Promise<void> {
  await page.getByRole("button", { name: "Start" }).click();
  await page.getByRole("timer").waitFor();
}

/** The first thing that a player achieves in each, with her own keys and pointer. */
const OPENINGS: Record<string, (page: Page) => Promise<void>> = {
  async arena(page) {
    await startRound(page);
    // The first drone comes from the far left corner.
    await page.mouse.move(215, 165);
    await page.keyboard.down("KeyF");
    await page
      .getByLabel("Score")
      .getByText(/^[1-9]/)
      .waitFor();
  },
  async "role-playing"(page) {
    await page.getByText("Talk to the herbalist").waitFor();
    const [prompt, offer] = [
      page.getByRole("button", { name: "Talk" }),
      page.getByText("I will fetch them."),
    ];
    await prompt.waitFor();
    await expect.poll(() => page.keyboard.press("KeyE").then(() => offer.isVisible()), PATIENCE).toBe(true);
    await offer.click();
    await page.getByText("Moonflowers: 0 of 3").waitFor();
  },
  async "track-racer"(page) {
    await startRound(page);
    await page.keyboard.down("KeyW");
    await page.getByText(/Lap 1 of 3 · [5-9]\d km/).waitFor();
  },
};

let browser: Browser;
beforeAll(async () => void (browser = await launchChromium()));
afterAll(() => browser.close());

describe.for(Object.entries(OPENINGS))("%s", { timeout: 240_000 }, ([template, open]) => {
  let game: Project;
  beforeAll(async () => {
    game = new Project(await packedGame(template));
    // WebGL in software draws too few frames to play with, unless they are very plain.
    const page = readFileSync(join(game.folder, "src/page.tsx"), "utf8");
    game.write({
      "src/page.tsx": page.replace('shadows="percentage"', "dpr={0.2} gl={{ antialias: false }}"),
    });
    if (template !== "role-playing") return;
    // How far a held key takes her depends on the frame rate, so she starts within the herbalist's reach.
    const scene = readFileSync(join(game.folder, "src/scenes/village.tsx"), "utf8");
    game.write({
      "src/scenes/village.tsx": scene.replace("position={[0, 0, 4]}", "position={[-2.3, 0, 0]}"),
    });
  }, INSTALL_MS);

  /** Gives how many sockets the page opened to a room. */
  async function play(url: string): Promise<number> {
    const { page, errors } = await newPage(browser);
    onTestFinished(() => page.close());
    let sockets = 0;
    page.on("websocket", (socket) => (sockets += Number(socket.url().endsWith("/room"))));
    await page.goto(url);
    await open(page);
    expect(errors).toEqual([]);
    return sockets;
  }

  test("is played in a room", async () => {
    expect(await play((await game.room()).page)).toBeGreaterThan(0);
  });

  test("is built, and played alone", async () => {
    const vite = "node_modules/vite/bin/vite.js";
    expect(await game.start(vite, "build").ended).toMatchObject({ status: 0 });
    const { printed } = game.start(vite, "preview", "--port", "0");
    const address = () => /http:\S+/.exec(printed.stdout)?.[0];
    await expect.poll(address, PATIENCE).toBeDefined();
    expect(await play(address()!)).toBe(0);
  });
});

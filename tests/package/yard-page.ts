// The game in yard/, copied into a project that has the packed package, and opened in Chromium.
import { cpSync } from "node:fs";
import { join } from "node:path";
import type { Browser, BrowserContextOptions } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { newPage, PATIENCE } from "../browser/chromium.ts";
import { Consumer } from "./consumer.ts";
import { installPacked } from "./packed.ts";
import type { YardGlobal } from "./yard/main.tsx";

declare global {
  const yard: YardGlobal;
  /** With a stopped clock, runs that many animation frames. */
  const runFrames: (count: number, perSecond?: number) => Promise<void>;
}

export async function createYard(): Promise<Consumer> {
  const consumer = new Consumer();
  cpSync(join(import.meta.dirname, "yard"), consumer.folder, { recursive: true });
  consumer.write("public/favicon.ico", "");
  await installPacked(consumer.folder);
  return consumer;
}

/** Runs in the page. A test can then have frames at any rate, however slowly they are drawn. */
function stopClock(): void {
  const requests = new Map<number, FrameRequestCallback>();
  let [issued, nowMs] = [0, 0];
  Object.defineProperty(document.timeline, "currentTime", { get: () => nowMs });
  Object.assign(window, {
    requestAnimationFrame: (callback: FrameRequestCallback) => (requests.set(++issued, callback), issued),
    cancelAnimationFrame: (request: number) => requests.delete(request),
    async runFrames(count: number, perSecond = 60) {
      for (let frame = 0; frame < count; frame++) {
        nowMs += 1000 / perSecond;
        for (const [request, callback] of Array.from(requests)) if (requests.delete(request)) callback(nowMs);
        await scheduler.postTask(() => {});
      }
    },
  });
}

/** The page must log no error by the end of the test. */
export async function openYard(
  browser: Browser,
  url: string,
  options: BrowserContextOptions & { stopped?: boolean } = {},
) {
  const { stopped, ...context } = options;
  const { page, errors } = await newPage(browser, context);
  onTestFinished(async () => {
    await page.close();
    expect(errors.join("\n")).toBe("");
  });
  if (stopped) await page.addInitScript(stopClock);
  await page.goto(url);

  const poll = <Value>(read: () => Value | Promise<Value>) =>
    expect.poll(() => page.evaluate(read), PATIENCE);
  async function play(props?: Parameters<YardGlobal["mount"]>[0]) {
    await page.evaluate((given) => void yard.mount(given), props);
    await poll(async () => {
      if ("runFrames" in window) await runFrames(1);
      return `figure ${yard.probe.her?.id}` in (yard.probe.frames.at(-1) ?? {});
    }).toBe(true);
  }
  return { page, poll, play };
}

// A game with no room keeps its progress in real Chromium's IndexedDB.
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import react from "@vitejs/plugin-react";
import type { Browser, BrowserContext, Page } from "playwright-core";
import type { indexedDbStore as IndexedDbStore } from "stepwell/saves";
import { createServer } from "vite";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchChromium, PATIENCE } from "./chromium.ts";

declare const indexedDbStore: typeof IndexedDbStore;

const stack = new AsyncDisposableStack();
let browser: Browser;
let url: string;

beforeAll(async () => {
  const vite = await createServer({
    root: join(import.meta.dirname, "saved-page"),
    cacheDir: stack.use(mkdtempDisposableSync(join(tmpdir(), "stepwell-"))).path,
    configFile: false,
    plugins: [react()],
    server: { port: 0, host: "127.0.0.1", watch: null },
  });
  stack.defer(() => vite.close());
  url = (await vite.listen()).resolvedUrls!.local[0];
  browser = stack.use(await launchChromium());
});
afterAll(() => stack.disposeAsync());

const shows = (page: Page, text: string) => page.getByText(text).waitFor(PATIENCE);

async function open(context: BrowserContext, everySeconds: number, coins: string): Promise<Page> {
  const page = await context.newPage();
  await page.goto(`${url}#${everySeconds}`, PATIENCE);
  await shows(page, coins);
  return page;
}

test("what she did just before a reload, a remount or the tab's closing is kept", async () => {
  await using context = await browser.newContext();
  const page = await open(context, 1e6, "0 and 10");
  await page.click("button");
  await page.reload(PATIENCE);
  await shows(page, "1 and 9");

  await page.click("button");
  await page.click("a");
  await shows(page, "mount 2");
  await shows(page, "2 and 8");

  await page.click("button");
  await Promise.all([page.waitForEvent("close"), page.close({ runBeforeUnload: true })]);
  await open(context, 1e6, "3 and 7");
});

test("a second tab takes the save over, and the first says so", async () => {
  await using context = await browser.newContext();
  const first = await open(context, 0.1, "0 and 10");
  await first.click("button");
  const saved = () => first.evaluate(async () => (await indexedDbStore().read(["player/local"]))[0]?.data);
  await expect.poll(saved, PATIENCE).toContain('"amount":1');
  await open(context, 0.1, "1 and 9");
  await shows(first, "has been opened in another room or tab");
});

test("its store makes every change or none", async () => {
  await using context = await browser.newContext();
  const page = await open(context, 1e6, "0 and 10");
  const outcomes = await page.evaluate(async () => {
    const store = indexedDbStore({ name: "other" });
    const change = (key: string, revision: string, expected?: string) => ({
      key,
      expected,
      revision,
      data: key,
    });
    return [
      await Promise.all([store.write([change("a", "1")]), store.write([change("b", "2"), change("a", "2")])]),
      await store.write([change("a", "3", "1"), change("b", "3", "2")]),
      await store.read(["a", "b"]),
    ];
  });
  expect(outcomes).toEqual([[true, false], false, [{ revision: "1", data: "a" }, undefined]]);
});

import { expect, onTestFinished, test, vi } from "vitest";
import { findKitsBehind, kitsNotice } from "../../dist/kits/behind.js";
import { Workshop } from "./workshop.ts";

const NOTICE =
  "Kits that are behind: bolt 1 → 2 (src/bolt.ts, src/new.ts, src/old.ts). Run `stepwell update kits`.";

async function behind() {
  const shop = new Workshop();
  shop.write("node_modules/.keep", "");
  shop.publish("bolt", { "src/bolt.ts": "// one", "src/same.ts": "", "src/old.ts": "" });
  await shop.add("bolt");
  expect(await kitsNotice(shop.game)).toBeUndefined();
  shop.publish("bolt", { "src/bolt.ts": "// two", "src/same.ts": "", "src/new.ts": "" });
  return shop;
}

test("a command names the kits that are behind as it starts, apart from its result", async () => {
  const shop = await behind();
  const { stdout, stderr } = await shop.stepwell("list", "--json");
  expect(stderr).toContain(NOTICE);
  expect(JSON.parse(stdout).kits).toMatchObject([{ name: "bolt", version: 2, copied: 1 }]);
});

test("a URL is asked once a day, or when the lock changes, or for a fresh answer", async () => {
  const shop = await behind();
  const { requests } = await shop.serve();
  const asked = () => requests.filter((url) => url === "/shelf/registry.json").length;
  expect([await kitsNotice(shop.game), await kitsNotice(shop.game), asked()]).toEqual([NOTICE, NOTICE, 1]);

  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 25 * 3_600_000 });
  onTestFinished(() => vi.useRealTimers());
  expect([await kitsNotice(shop.game), asked()]).toEqual([NOTICE, 2]);
  expect(await findKitsBehind(shop.game, { fresh: true })).toMatchObject([
    { latest: 2, changes: ["Change 2 of bolt."] },
  ]);
  expect(asked()).toBe(3);
  await shop.update();
  expect(await kitsNotice(shop.game)).toBeUndefined();
});

test("offline the notice is skipped, and an update says why it cannot be made", async () => {
  const shop = await behind();
  await (await shop.serve()).close();
  expect(await kitsNotice(shop.game)).toBeUndefined();
  expect(await findKitsBehind(shop.game, { fresh: true })).toEqual([]);
  expect(await shop.refusal(shop.update)).toMatch(/^registry-offline: .*ECONNREFUSED/);
});

test("a damaged cache is ignored, and a damaged lock is named", async () => {
  const shop = await behind();
  await shop.serve();
  shop.write("node_modules/.cache/stepwell/kits-behind.json", "{");
  expect(await kitsNotice(shop.game)).toBe(NOTICE);
  shop.write("stepwell-lock.json", "{");
  expect(await kitsNotice(shop.game)).toMatch(/not checked.*stepwell-lock.json/);
});

test("STEPWELL_REGISTRY comes before the game's setting", async () => {
  const shop = await behind();
  shop.useRegistry("nowhere");
  await expect(shop.update()).rejects.toThrow(/nowhere has no registry.json/);
  vi.stubEnv("STEPWELL_REGISTRY", `${shop.root}/registry`);
  onTestFinished(() => vi.unstubAllEnvs());
  expect(await kitsNotice(shop.game)).toBe(NOTICE);
});

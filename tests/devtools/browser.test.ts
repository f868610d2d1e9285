// The devtools in real Chromium, on a page with a real room, under a strict Content-Security-Policy.
import type { Browser, Page } from "playwright-core";
import { spawnCollider, TransformTrait } from "stepwell";
import type { Mesh } from "three";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchChromium, PATIENCE } from "../browser/chromium.ts";
import { serveGlade } from "../views/site.ts";

let site: Awaited<ReturnType<typeof serveGlade>>;
let browser: Browser;
let page: Page, errors: string[];

beforeAll(async () => {
  [site, browser] = await Promise.all([serveGlade("development"), launchChromium()]);
  ({ page, errors } = await site.open(browser, { viewport: { width: 700, height: 500 } }, "?room=/room"));
  await page.getByRole("button", { name: "Devtools" }).click();
});

afterAll(async () => {
  await Promise.all([browser?.close(), site?.close()]);
  expect(errors).toEqual([]);
});

const poll = <Value>(read: () => Promise<Value>) => expect.poll(read, { ...PATIENCE, interval: 100 });

/** The box around an overlay's triangles, to a tenth of a metre. */
const boundsOf = (name: string) =>
  page.evaluate((wanted) => {
    const geometry = (glade.canvas().scene.getObjectByName(wanted) as Mesh | undefined)?.geometry;
    geometry?.computeBoundingBox();
    const box = geometry?.boundingBox;
    return box && [...box.min, ...box.max].map((side) => Math.round(side * 10) / 10 + 0);
  }, name);

test("the overlays draw the colliders and the navmesh that the world has, as they change", async () => {
  await page.getByLabel("Colliders").check();
  await poll(() => boundsOf("stepwell-colliders-fixed")).toEqual([-20, -1, -20, 20, 2, 20]);
  expect((await boundsOf("stepwell-colliders-character"))![4]).toBe(1.8);
  const lift = spawnCollider(site.roomWorld(), {
    shape: { kind: "box", size: [2, 1, 2] },
    position: [10, 5, 10],
    body: "kinematic",
  });
  spawnCollider(site.roomWorld(), {
    shape: { kind: "sphere", radius: 1 },
    position: [-10, 1, 0],
    trigger: true,
  });
  await poll(() => boundsOf("stepwell-colliders-trigger")).toEqual([-11, 0, -1, -9, 2, 1]);
  lift.set(TransformTrait, { position: [10, 8, 10] });
  await poll(() => boundsOf("stepwell-colliders-moving")).toEqual([9, 7.5, 9, 11, 8.5, 11]);

  await page.getByLabel("Colliders").uncheck();
  await page.getByLabel("Navmesh").check();
  await poll(async () => (await boundsOf("stepwell-navmesh"))?.[3]).toSatisfy(
    (edge) => edge > 19 && edge < 20,
  );
  expect(await boundsOf("stepwell-colliders-fixed")).toBeUndefined();
  await page.getByLabel("Navmesh").uncheck();
});

test("the slider slows the link, and the graph shows it", async () => {
  await page.getByRole("tab", { name: "Network" }).click();
  await page.getByLabel("Latency each way").fill("500");
  const graph = page.getByRole("figure", { name: "Round trip" });
  await poll(async () => Number(await graph.locator("b").textContent())).toBeGreaterThan(900);
  expect((await graph.locator("polyline").getAttribute("points"))!.split(" ").length).toBeGreaterThan(2);
});

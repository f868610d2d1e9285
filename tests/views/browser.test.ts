// The views in real Chromium, under a strict Content-Security-Policy.
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import type { Color, InstancedMesh, Mesh } from "three";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { launchChromium, PATIENCE } from "../browser/chromium.ts";
import { SCREENS, serveGlade } from "./site.ts";

let site: Awaited<ReturnType<typeof serveGlade>>;
let browser: Browser;

beforeAll(
  async () => void ([site, browser] = await Promise.all([serveGlade("production"), launchChromium()])),
);
afterAll(() => Promise.all([browser?.close(), site?.close()]));

async function open(screen: BrowserContextOptions, query?: string): Promise<Page> {
  const { page, errors } = await site.open(browser, screen, query);
  onTestFinished(async () => {
    await page.close();
    expect(errors).toEqual([]);
  });
  return page;
}

const SMALL = { viewport: { width: 700, height: 500 } };
const poll = <Value>(read: () => Promise<Value>) =>
  expect.poll(read, { timeout: PATIENCE.timeout / 2, interval: 50 });

/** Where the camera shows an entity, in the viewport. */
const placeOf = (page: Page, name: string) =>
  page.evaluate((wanted) => {
    const { camera, gl } = glade.canvas();
    const { x, y } = camera.position
      .clone()
      .copy(glade.named(glade.world, wanted).get(glade.TransformTrait)!.position)
      .project(camera);
    const { left, top, width, height } = gl.domElement.getBoundingClientRect();
    return { x: left + ((1 + x) * width) / 2, y: top + ((1 - y) * height) / 2 };
  }, name);

/** Each view that leaves the screen or lies on another. */
const faultsOf = (page: Page) =>
  page.evaluate(() => {
    const views = [
      ...document.querySelectorAll(".stepwell-area > *, .stepwell-touch-stick, .stepwell-touch-button"),
    ]
      .filter((view) => view.checkVisibility())
      .map((view) => ({ name: view.className, box: view.getBoundingClientRect() }));
    return views.flatMap(({ name, box }, index) => [
      ...(box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight
        ? [`${name} leaves the screen`]
        : []),
      ...views
        .slice(index + 1)
        .filter(
          ({ box: other }) =>
            box.left < other.right &&
            other.left < box.right &&
            box.top < other.bottom &&
            other.top < box.bottom,
        )
        .map((other) => `${name} lies on ${other.name}`),
    ]);
  });

test.each(Object.entries(SCREENS))(
  "on a %s the views are worked by pointer, and none lies on another",
  async (_, screen) => {
    const page = await open(screen);
    const touch = "hasTouch" in screen;
    async function use(name: string, shows: string): Promise<void> {
      await page.getByRole("button", { name }).first()[touch ? "tap" : "click"]();
      await page.locator(shows).waitFor();
      expect(await faultsOf(page), shows).toEqual([]);
    }
    expect(await faultsOf(page)).toEqual([]);
    await use("Start", ".stepwell-round-status");
    const { x, y } = await placeOf(page, "grey-wolf");
    await (touch ? page.touchscreen.tap(x + 12, y) : page.mouse.click(x, y));
    await page.getByRole("heading", { name: "Grey wolf" }).waitFor();
    await use("Haste", ".stepwell-notice");
    await use("Talk", ".stepwell-dialog");
    await use("Bag", ".stepwell-bag");
    await use("Ring of power", "text=Equip");
    await use("Equip", "text=Equipped");
    await use("Close", ".stepwell-dialog");
    await use("My word", "text=Go on, then.");
    await use("Leave", ".stepwell-prompt");
    await page.evaluate(() => glade.addScore(glade.world, 3));
    await use("Next level", ".stepwell-round-status");
  },
);

test("in a room, spells and the target's ring are drawn, and numbers over their victims", async () => {
  const page = await open(SMALL, "?room=/room");
  // Each frame is looked at, as a flash may last only one.
  await page.evaluate(() => {
    const seen = new Set<string>();
    const { scene, camera } = glade.canvas();
    const color = (scene.background as Color).clone();
    scene.onAfterRender = () =>
      scene.traverseVisible((object) => {
        const mesh = object as InstancedMesh;
        if (mesh.isInstancedMesh)
          seen.add(`${mesh.name} ${(mesh.getColorAt(0, color), color.getHexString())}`);
        if (object.name === "stepwell-target")
          seen.add(`ring ${object.getWorldPosition(camera.position.clone()).x.toFixed(1)}`);
      });
    new MutationObserver(() =>
      document
        .querySelectorAll<HTMLElement>(".stepwell-damage")
        .forEach((number) => seen.add(`${number.dataset.kind} ${number.textContent}`)),
    ).observe(document.body, { childList: true, subtree: true });
    Object.assign(glade, { seen });
  });
  const seen = () => page.evaluate(() => [...(glade as unknown as { seen: Set<string> }).seen]);
  await page.keyboard.press("Enter");
  await page.keyboard.press("KeyT");
  await poll(seen).toEqual(["ring 1.6"]);
  await page.keyboard.press("Digit2");
  await poll(seen).toEqual(expect.arrayContaining(["rings 8fdcff", "dealt 25"]));
  await page.locator('[aria-label="Arcane bolt"][data-ready=true]').click();
  await poll(seen).toEqual(expect.arrayContaining(["motes c58bff", "dealt 12"]));
});

test("the HUD covers a canvas anywhere in the page, labels follow their entities, and a game's CSS wins", async () => {
  const page = await open(SMALL, "?class=inset+themed");
  const boxOf = (selector: string) => page.locator(selector).boundingBox();
  await poll(() => boxOf(".stepwell-hud")).toEqual({ x: 100, y: 70, width: 300, height: 200 });

  await page.evaluate(() => glade.say(glade.named(glade.world, "old-wolf"), "Woof", 600));
  for (const x of [-3, 3]) {
    await page.evaluate(
      (to) => glade.named(glade.world, "old-wolf").set(glade.TransformTrait, { position: [to, 0.5, -5] }),
      x,
    );
    await poll(async () => {
      const [bubble, wolf] = [(await boxOf(".stepwell-speech"))!, await placeOf(page, "old-wolf")];
      return Math.abs(bubble.x + bubble.width / 2 - wolf.x) < 4 && bubble.y + bubble.height < wolf.y;
    }).toBe(true);
  }
  await page.evaluate(() =>
    glade.named(glade.world, "old-wolf").set(glade.TransformTrait, { position: [0, 2, 18] }),
  );
  await page.locator(".stepwell-speech").waitFor({ state: "hidden" });

  const style = (selector: string, property: string) =>
    page
      .locator(selector)
      .first()
      .evaluate((element, name) => getComputedStyle(element).getPropertyValue(name), property);
  expect([
    await style(".stepwell-panel", "background-color"),
    await style(".stepwell-button", "border-radius"),
  ]).toEqual(["rgb(1, 2, 3)", "1px"]);
});

test("a track is drawn as a ribbon of its width, facing up", async () => {
  const page = await open(SMALL);
  await page.evaluate(
    () =>
      void glade.spawnTrack(glade.world, {
        points: [
          [5, 1, 0],
          [5, 1, -10],
        ],
        width: 3,
      }),
  );
  await page.waitForFunction(() => glade.canvas().scene.getObjectByName("stepwell-track"));
  const ribbon = await page.evaluate(() => {
    const { geometry } = glade.canvas().scene.getObjectByName("stepwell-track") as Mesh;
    geometry.computeBoundingBox();
    geometry.computeVertexNormals();
    return [...geometry.boundingBox!.min, ...geometry.boundingBox!.max, geometry.attributes.normal.getY(0)];
  });
  expect(ribbon).toEqual([3.5, 1, -10, 6.5, 1, 0, 1].map((number) => expect.closeTo(number)));
});

test("the bag and a dialog are worked by keyboard alone", async () => {
  const page = await open(SMALL);
  const type = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await type("KeyI");
  await page.locator(".stepwell-slot:focus").waitFor();
  await type("ArrowRight", "Tab", "Space");
  await page.getByRole("button", { name: "Ring of power, finger" }).waitFor();
  await page.locator(".stepwell-slot:focus").waitFor();
  await type("Escape", "KeyE");
  await page.locator(".stepwell-choices :focus").waitFor();
  await type("ArrowDown", "Enter");
  await page.getByText("Go on, then.").waitFor();
  expect(
    await page.evaluate(() => glade.firstCharacter(glade.world)!.get(glade.TransformTrait)!.position.z),
  ).toBe(0);
});

// A page of the demo, with a way to see what it draws.
import type { BrowserContext, Page } from "playwright-core";
import type { Scene, WebGLRenderer } from "three";
import { expect } from "vitest";
import { PATIENCE } from "./chromium.ts";

declare global {
  /** What the page's last frame drew. */
  var drawn: { scene: Scene; triangles: number; onFrame?: () => void };
}

/** Runs in the page. three.js announces each renderer to its devtools, so the demo needs no door for tests. */
function watchRenderer(): void {
  const devtools = new EventTarget();
  Object.assign(window, { __THREE_DEVTOOLS__: devtools });
  devtools.addEventListener("observe", (event) => {
    const renderer = (event as CustomEvent<WebGLRenderer>).detail;
    if (!("domElement" in renderer)) return;
    const render = renderer.render.bind(renderer);
    renderer.render = (scene, camera) => {
      const watched = (globalThis.drawn ??= { scene: scene as Scene, triangles: 0 });
      scene.updateMatrixWorld();
      camera.updateMatrixWorld();
      // Software WebGL would take both cores, so only the first frame with her in it is rasterised.
      if (watched.triangles === 0 && scene.getObjectByName("me")) {
        render(scene, camera);
        watched.triangles = renderer.info.render.triangles;
      }
      watched.onFrame?.();
    };
  });
}

export const VIEWPORT = { width: 660, height: 420 };

/** A new tab, whose errors are added to `errors`. A breach of the page's security policy is logged as one. */
export async function openDemo(context: BrowserContext, url: string, errors: string[]): Promise<Page> {
  const page = await context.newPage();
  page.setDefaultTimeout(PATIENCE.timeout);
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.addInitScript(watchRenderer);
  await page.addInitScript(() =>
    addEventListener("securitypolicyviolation", (event) =>
      console.error(event.violatedDirective, event.blockedURI),
    ),
  );
  await page.goto(`${url}?plain`);
  await appearance(page);
  return page;
}

export const appearance = (page: Page) => page.waitForFunction(() => globalThis.drawn?.triangles > 0);

export const placeOf = (page: Page, name: string) =>
  page.evaluate((wanted) => {
    const { elements } = drawn.scene.getObjectByName(wanted)!.matrixWorld;
    return { x: elements[12], y: elements[13], z: elements[14], turn: elements[0] };
  }, name);

export const poll = <Value>(read: () => Promise<Value>) => expect.poll(read, { ...PATIENCE, interval: 20 });

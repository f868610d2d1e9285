// A page in jsdom whose frames come when a test asks for them.
import { act, type ReactNode } from "react";
import { createRoot } from "react-dom/client";
import { loadEngine, type World } from "stepwell";
import { useWorld } from "stepwell/react";
import { beforeEach, onTestFinished, vi } from "vitest";
import { WebSocket } from "ws";

/** The callbacks that wait for the next frame. */
export const requests = new Map<number, FrameRequestCallback>();
let [issued, nowMs] = [0, 0];

beforeEach(() => {
  // jsdom's own cannot dispatch the events that Vitest has it make.
  vi.stubGlobal("WebSocket", WebSocket);
  vi.stubGlobal("IS_REACT_ACT_ENVIRONMENT", true);
  vi.stubGlobal(
    "requestAnimationFrame",
    (callback: FrameRequestCallback) => (requests.set(++issued, callback), issued),
  );
  vi.stubGlobal("cancelAnimationFrame", (request: number) => requests.delete(request));
  Object.defineProperty(document, "timeline", { configurable: true, get: () => ({ currentTime: nowMs }) });
});

export function frames(count = 1, perSecond = 60): void {
  for (let frame = 0; frame < count; frame++) {
    nowMs += 1000 / perSecond;
    const due = [...requests.values()];
    requests.clear();
    act(() => due.forEach((callback) => callback(nowMs)));
  }
}

/** Runs frames in real time, as a room needs, until `check` stops throwing. */
export async function until(check: () => void): Promise<void> {
  for (const deadline = performance.now() + 60_000; ;) {
    const start = performance.now();
    await act(() => new Promise((resolve) => setTimeout(resolve, 10)));
    frames(1, 1000 / (performance.now() - start));
    try {
      return check();
    } catch (error) {
      if (performance.now() > deadline) throw error;
    }
  }
}

export const loaded = () => act(() => loadEngine());

export function mount(node: ReactNode) {
  const element = document.body.appendChild(document.createElement("div"));
  const root = createRoot(element);
  const render = (next: ReactNode) => act(() => root.render(next));
  const unmount = () => {
    act(() => root.unmount());
    element.remove();
  };
  onTestFinished(unmount);
  render(node);
  return { element, render, unmount };
}

/** A component to put in a game, and the worlds that it has been rendered in. */
export function probe() {
  const worlds = new Set<World>();
  const note = (world: World) => void worlds.add(world);
  return { worlds, world: () => [...worlds].at(-1)!, Probe: () => note(useWorld()) };
}

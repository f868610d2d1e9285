import { createGameWorld, definePlugin, loadEngine } from "stepwell";
import { onTestFinished } from "vitest";

await loadEngine();

/** A world that ends with the test. */
export function worldOf(plugins = [], options = { seed: 1 }) {
  const world = createGameWorld(plugins, options);
  onTestFinished(() => world.destroy());
  return world;
}

/** A world whose plugin, `game`, has these systems in the rules phase. */
export const worldRunning = (rules) => worldOf([definePlugin({ name: "game", systems: { rules } })]);

export function thrownBy(work) {
  try {
    work();
  } catch (error) {
    return error;
  }
  throw new Error("nothing was thrown");
}

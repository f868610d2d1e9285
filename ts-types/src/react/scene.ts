// A React scene for a host with no canvas. Only a host that is given one loads React and three.js.
import { StepwellError, wrongArgument } from "../errors.ts";
import type { World } from "../world/world.ts";

export interface SceneOption {
  /** A React component or element. It is mounted after `build`, on React Three Fiber with nothing to draw on. */
  readonly scene?: object;
}

/** What mounts a scene in a world, until that world is destroyed. A scene that throws destroys it. */
export async function loadScene({ scene }: SceneOption): Promise<(world: World) => void> {
  if (scene === undefined) return () => {};
  if (typeof scene !== "function" && !(scene instanceof Object && "$$typeof" in scene)) {
    throw wrongArgument("scene", "a React component or element", scene);
  }
  const { mountScene } = await import("./headless.tsx").catch((cause: unknown) => {
    const fix = "npm install react three @react-three/fiber";
    throw new StepwellError(
      "missing-package",
      `a scene's libraries did not load (${String(cause)}): ${fix}`,
      { cause },
    );
  });
  return (world) => mountScene(world, scene);
}

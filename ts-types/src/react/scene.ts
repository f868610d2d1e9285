// A React scene for a host with no canvas. Only a host that is given one loads three.js.
import type { PluginList } from "../define/plugin.ts";
import { StepwellError, wrongArgument } from "../errors.ts";
import type { World } from "../world/world.ts";

export interface SceneOption {
  /**
   * A React component or element, mounted after `build` with nothing to draw on. Or a scene file's exports:
   * its default or only component, and its `plugins` and `build` unless the options give their own.
   */
  readonly scene?: object;
}

type Hosted = SceneOption & { readonly plugins?: PluginList; readonly build?: (world: World) => void };

const isScene = (value: unknown): value is object =>
  typeof value === "function" || (typeof value === "object" && value !== null && "$$typeof" in value);

/** The options, with a scene file's exports in their places. */
export function withSceneExports<Options extends Hosted>(options: Options): Options {
  const { scene } = options;
  if (scene === undefined || isScene(scene)) return options;
  const exports = { ...(scene as object) } as Hosted & { default?: unknown };
  // A trait is a function with a capital too.
  const components = Object.entries(exports).filter(
    ([name, value]) => /^[A-Z]/.test(name) && isScene(value) && !("definition" in value),
  );
  if (components.length > 1 && !isScene(exports.default)) {
    const names = components.map(([name]) => name);
    const message = `the scene file exports ${names.join(" and ")}: write export default ${names[0]}`;
    throw new StepwellError("ambiguous-scene", message);
  }
  const found = exports.default ?? components[0]?.[1];
  if (!isScene(found))
    throw wrongArgument("scene", "a React component or element, or a file that exports one", scene);
  return {
    ...options,
    plugins: options.plugins ?? exports.plugins,
    build: options.build ?? exports.build,
    scene: found,
  };
}

/** What mounts a scene in a world, until that world is destroyed. Its promise waits for all that suspends. */
export async function loadScene({ scene }: SceneOption): Promise<(world: World) => Promise<void>> {
  if (scene === undefined) return () => Promise.resolve();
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

// Mounts a scene with no DOM and no WebGL, on React Three Fiber's own reconciler, so that its hooks work too.
import * as Fiber from "@react-three/fiber";
import { type ComponentType, isValidElement, type ReactNode, Suspense, useLayoutEffect } from "react";
import * as THREE from "three";
import { storeOf, type World } from "../world/world.ts";
import { Boundary } from "./boundary.ts";
import { SessionContext } from "./context.ts";
import { Session } from "./session.ts";
import { wrapHeadless } from "./stage/wrappers.tsx";

// A named import would fail the bundle of a game that has no scene, and so has not installed these.
const { _roots, createRoot, extend, flushSync } = Fiber;
const { getConsoleFunction, setConsoleFunction } = THREE;

extend(THREE as unknown as Parameters<typeof extend>[0] & Record<string, never>);

/** Making a root has three.js warn of React Three Fiber's clock, which would be in the log of every room. */
function createQuietRoot(canvas: HTMLCanvasElement) {
  const log = getConsoleFunction();
  setConsoleFunction(() => {});
  const root = createRoot(canvas);
  setConsoleFunction(log);
  // A boundary reports what it catches, which the root would log again with pages of React's own state.
  Object.assign(_roots.get(canvas)!.fiber as object, { onCaughtError() {} });
  return root;
}

function Loading({ effect }: { effect: () => () => void }): undefined {
  useLayoutEffect(() => effect(), [effect]);
}

/**
 * Mounts a scene until its world is destroyed. All that does not suspend has spawned when it returns, and the
 * rest when its promise resolves. A scene that throws destroys its world.
 */
export function mountScene(world: World, scene: object): Promise<void> {
  const Scene = scene as ComponentType;
  const canvas = new EventTarget() as HTMLCanvasElement;
  const root = createQuietRoot(canvas);
  const gl = { domElement: canvas, render() {}, setSize() {}, setPixelRatio() {} };
  void root.configure({ gl, frameloop: "never", dpr: 1, size: { width: 1, height: 1, top: 0, left: 0 } });
  storeOf("scene", world).world.always("destroy", () => root.unmount());

  const session = new Session(world);
  // A host steps many ticks without yielding, and each must see what the scene made of the last.
  session.commit = flushSync;
  let failure: Error | undefined;
  function throwFaults(): void {
    if (failure) world.destroy();
    const fault = failure ?? session.faults.shift();
    if (fault) throw fault;
  }
  world.onStep(throwFaults);

  let loaded = Promise.resolve();
  function load() {
    const { promise, resolve } = Promise.withResolvers<void>();
    loaded = promise;
    return resolve;
  }
  const guarded = (node: ReactNode) => (
    <Boundary onError={(error) => (failure = error)}>
      <Suspense fallback={<Loading effect={load} />}>{node}</Suspense>
    </Boundary>
  );
  // Plugins' components settle first, so that one which fails cannot have the scene spawn twice.
  for (const node of [null, isValidElement(scene) ? scene : <Scene key="scene" />]) {
    const wrapped = guarded(wrapHeadless(world.plugins, guarded(node)));
    flushSync(() => root.render(<SessionContext value={session}>{wrapped}</SessionContext>));
  }
  throwFaults();
  return loaded.then(throwFaults);
}

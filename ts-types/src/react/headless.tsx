// Mounts a scene with no DOM and no WebGL, on React Three Fiber's own reconciler, so that its hooks work too.
import { createRoot, extend } from "@react-three/fiber";
import {
  Component,
  type ComponentType,
  isValidElement,
  type ReactElement,
  type ReactNode,
  Suspense,
} from "react";
import * as THREE from "three";
import { storeOf, type World } from "../world/world.ts";
import { SessionContext } from "./context.ts";
import { Session } from "./session.ts";

extend(THREE as unknown as Parameters<typeof extend>[0] & Record<string, never>);

class Boundary extends Component<{ children: ReactNode; errors: unknown[] }> {
  override state = { failed: false };

  static getDerivedStateFromError = () => ({ failed: true });

  override componentDidCatch(error: unknown): void {
    this.props.errors.push(error);
  }

  override render(): ReactNode {
    return this.state.failed ? null : this.props.children;
  }
}

/** Mounts a scene until its world is destroyed. All that does not suspend has spawned when it returns. */
export function mountScene(world: World, scene: object): void {
  const Scene = scene as ComponentType;
  const canvas = new EventTarget() as HTMLCanvasElement;
  const root = createRoot(canvas);
  const gl = { domElement: canvas, render() {}, setSize() {}, setPixelRatio() {} };
  void root.configure({ gl, frameloop: "never", dpr: 1, size: { width: 1, height: 1, top: 0, left: 0 } });
  storeOf("scene", world).world.always("destroy", () => root.unmount());

  const errors: unknown[] = [];
  root.render(
    <Boundary errors={errors}>
      <SessionContext value={new Session(world)}>
        <Suspense>{isValidElement(scene) ? (scene as ReactElement) : <Scene />}</Suspense>
      </SessionContext>
    </Boundary>,
  );
  if (errors.length === 0) return;
  world.destroy();
  throw errors[0];
}

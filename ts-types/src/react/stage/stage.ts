"use client";
// Where a game's views go: its HUD, its canvas, and the way from a point in the world to one on the screen.
import type { RootState, RootStore } from "@react-three/fiber";
import type { ReactNode } from "react";
import type { Object3D, Vector3 } from "three";
import type { Disposer } from "../../define/plugin.ts";
import type { Vec3 } from "../../define/values.ts";
import { useSession } from "../context.ts";
import { canvasOf } from "../fiber.ts";
import { type CameraRay, rayThrough } from "../input/aim.ts";
import type { ScreenPlace } from "../input/controls.ts";
import type { Session } from "../session.ts";
import type { HudArea } from "./areas.ts";
import { Tunnel } from "./tunnel.ts";

export type { CameraRay };

export class Stage {
  readonly hud = new Tunnel<{ area: HudArea; node: ReactNode }>();
  readonly scene = new Tunnel<ReactNode>();
  /** Every mounted `<CanvasViews>`. The first draws. */
  readonly outlets = new Tunnel<true>();
  /** How far the frame on the screen is through its tick. */
  alpha = 1;

  #root: Object3D | null = null;
  #scratch: Vector3 | undefined;
  readonly #followers = new Set<() => void>();

  get canvas(): RootState | undefined {
    return canvasOf(this.#root);
  }

  /** Takes the canvas that holds `root` as the game's. */
  enter(root: Object3D): Disposer {
    this.#root = root;
    const { internal, get } = this.canvas!;
    const follow = () => {
      this.canvas?.camera.updateMatrixWorld();
      for (const follower of this.#followers) follower();
    };
    // A microtask comes after every `useFrame` that may move the camera, and before the browser paints.
    const stop = internal.subscribe({ current: () => queueMicrotask(follow) }, 0, {
      getState: get,
    } as RootStore);
    return () => {
      stop();
      this.#root = null;
      queueMicrotask(follow);
    };
  }

  /** Calls `follower` now, and after each frame that the canvas draws. */
  follow(follower: () => void): Disposer {
    follower();
    this.#followers.add(follower);
    return () => this.#followers.delete(follower);
  }

  /** Moves an element of the "over" area to a point in the world, or hides it if the camera cannot see there. */
  pin(element: HTMLElement, point: Vec3 | undefined): void {
    const { canvas } = this;
    const seen = point && canvas && (this.#scratch ??= canvas.camera.position.clone());
    seen?.copy(point!).project(canvas!.camera);
    const shown = seen && Math.abs(seen.z) <= 1 && Math.abs(seen.x) <= 1.05 && Math.abs(seen.y) <= 1.05;
    element.style.visibility = shown ? "" : "hidden";
    if (!shown) return;
    const { width, height } = canvas.size;
    const [x, y] = [((1 + seen.x) * width) / 2, ((1 - seen.y) * height) / 2];
    // A percentage is of the element's own width, so it stays whole at either edge.
    element.style.translate = `clamp(50%, ${x}px, ${width}px - 50%) ${y}px`;
  }

  /** The camera's ray through a place in the viewport, or through the middle of the canvas. */
  rayThrough(place?: ScreenPlace): CameraRay | undefined {
    return this.canvas && rayThrough(this.canvas, place);
  }
}

const stages = new WeakMap<Session, Stage>();

export const useStage = (): Stage => stages.getOrInsertComputed(useSession(), () => new Stage());

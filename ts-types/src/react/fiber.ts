"use client";
// Reaches React Three Fiber through the objects that it makes, so that a game with no canvas need not install it.
import type { Instance, RootState, RootStore } from "@react-three/fiber";
import { type RefObject, useEffectEvent, useLayoutEffect } from "react";
import type { Object3D } from "three";
import { useSession } from "./context.ts";
import { listenToPointer } from "./input/pointer.ts";
import type { Session } from "./session.ts";

const storeOf = (object: Instance<Object3D>["object"] | null) => object?.__r3f?.root;

/** The state of the canvas that holds an object, if one does. */
export const canvasOf = (object: Object3D | null): RootState | undefined => storeOf(object)?.getState();

const canvases = new WeakMap<Session, RootStore>();

/** The canvas that last began to draw a game. */
export const canvasDrawing = (session: Session): RootState | undefined => canvases.get(session)?.getState();

const led = new WeakMap<RootStore, Set<Session>>();

/** Has a canvas run the game's frame before it renders, whichever of the two asked the browser first. */
function lead(store: RootStore, session: Session): void {
  const sessions = led.getOrInsertComputed(store, () => {
    const frame = () => {
      for (const each of sessions) {
        if (each.world.destroyed) sessions.delete(each);
        else each.frame(Number(document.timeline?.currentTime));
      }
    };
    store.getState().internal.subscribe({ current: frame }, -Infinity, store);
    return new Set();
  });
  if (sessions.has(session)) return;
  sessions.add(session);
  canvases.set(session, store);
  const element = store.getState().gl.domElement;
  if (element?.style) listenToPointer(session.controls, element);
}

/** Calls `draw` with a canvas's object on each frame, after the frame's ticks and before it is rendered. */
export function useDraw<Drawn extends Object3D>(
  ref: RefObject<Drawn | null>,
  draw: (object: Drawn, alpha: number) => void,
  subject: unknown,
): void {
  const session = useSession();
  const drawLatest = useEffectEvent(draw);
  useLayoutEffect(() => {
    const [object, store] = [ref.current, storeOf(ref.current)];
    if (!object || !store || session.headless) return;
    lead(store, session);
    return session.draw((alpha) => drawLatest(object, alpha));
  }, [session, ref, subject]);
}

"use client";
import { useEffect, useEffectEvent } from "react";
import { useHeadless } from "../../react/context.ts";
import { useStage } from "../../react/stage/stage.ts";

/** Hears a kind of pointer event on the game's canvas, whenever that comes to exist. */
export function useCanvasPointer(
  type: "pointerdown" | "pointerup",
  listener: (event: PointerEvent) => void,
): void {
  const [stage, headless] = [useStage(), useHeadless()];
  const hear = useEffectEvent(listener);
  useEffect(() => {
    if (headless) return;
    const filter = (event: PointerEvent) => event.target === stage.canvas?.gl.domElement && hear(event);
    window.addEventListener(type, filter, { capture: true });
    return () => window.removeEventListener(type, filter, { capture: true });
  }, [stage, headless, type]);
}

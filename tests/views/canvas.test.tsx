// @vitest-environment jsdom
import { Canvas } from "@react-three/fiber";
import { act } from "react";
import { TransformTrait } from "stepwell";
import { castAbility, SpellLook } from "stepwell/abilities";
import { HealthTrait } from "stepwell/behaviours";
import { CanvasViews } from "stepwell/react";
import { FireControl, ShotLooks } from "stepwell/weapons";
import type { Scene } from "three";
import { expect, test, vi } from "vitest";
import { until } from "../react/page.tsx";
import { play, press, textOf, ticks } from "./hud.tsx";

class Unobserving {
  observe() {}
  disconnect() {}
}

test("she hits what the camera shows, a tracer and a spell's own look are drawn, and a killing blow has its number", async () => {
  vi.stubGlobal("ResizeObserver", Unobserving);
  vi.spyOn(Element.prototype, "getBoundingClientRect").mockReturnValue(new DOMRect(0, 0, 400, 300));
  const drawn = new Set<string>();
  const render = (scene: Scene) => scene.traverseVisible(({ name }) => drawn.add(name));
  const gl = ({ canvas }: { canvas: unknown }) => ({
    domElement: canvas,
    render,
    setSize() {},
    setPixelRatio() {},
    dispose() {},
  });
  const { her, wolf } = await play(
    <>
      {/* It looks from well aside at the wolf, which has no collider, so her line of fire is not the camera's. */}
      <Canvas
        gl={gl}
        camera={{ position: [1.6, 2, 6] }}
        onCreated={({ camera }) => camera.lookAt(1.6, 0.5, -3)}
      >
        <CanvasViews />
      </Canvas>
      <FireControl />
      <ShotLooks />
      <SpellLook ability="arcane-bolt">
        <mesh name="dart" />
      </SpellLook>
    </>,
  );
  await until(
    () => (
      act(() => void window.dispatchEvent(new Event("resize"))),
      expect(drawn).toContain("stepwell-views")
    ),
  );
  expect(drawn).not.toContain("beams");
  await press("KeyF");
  expect([wolf.get(HealthTrait)!.current, textOf(".stepwell-damage")]).toEqual([95, "5"]);
  expect(drawn).toContain("beams");

  wolf.set(HealthTrait, { current: 3 });
  wolf.set(TransformTrait, { position: [1.6, 0.5, -5] });
  castAbility(her, "arcane-bolt", { target: wolf });
  await ticks(115);
  expect(drawn).toContain("dart");
  expect([wolf.isAlive(), textOf(".stepwell-damage")]).toEqual([false, "3"]);
});

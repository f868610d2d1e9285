// What a test reads from the page.
import { firstCharacter, InputTrait, type World } from "stepwell";
import type { useAim } from "stepwell/react";
import { type Scene, Vector3 } from "three";

class Probe {
  readonly worlds = new Set<World>();
  readonly counts = { setups: 0, disposals: 0, swings: 0 };
  aim: ReturnType<typeof useAim> = () => undefined;
  renders = 0;
  /** For each frame that WebGL drew, the x of the camera and of each figure, by name. */
  frames: Record<string, number>[] = [];

  get world(): World {
    return [...this.worlds].at(-1)!;
  }

  get her() {
    return this.world && firstCharacter(this.world)!;
  }

  get input() {
    return this.her.get(InputTrait)!;
  }

  enter(world: World, aim: Probe["aim"]): void {
    this.worlds.add(world);
    this.aim = aim;
  }

  readonly countRender = () => this.renders++;

  film(scene: Scene): void {
    scene.onBeforeRender = (_renderer, _scene, camera) => {
      const frame: Record<string, number> = { camera: camera.position.x };
      scene.traverseVisible(({ name, matrixWorld }) => {
        if (name.startsWith("figure")) frame[name] = new Vector3().setFromMatrixPosition(matrixWorld).x;
      });
      this.frames.push(frame);
    };
  }
}

export const probe = new Probe();

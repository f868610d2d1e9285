// The ray from a canvas's camera through the pointer.
import type { RootState } from "@react-three/fiber";
import type { Vec3 } from "../../define/values.ts";
import { canvasDrawing } from "../fiber.ts";
import type { Session } from "../session.ts";
import type { ScreenPlace } from "./controls.ts";

export interface CameraRay {
  readonly origin: Vec3;
  readonly direction: Vec3;
}

const plain = ({ x, y, z }: Vec3) => ({ x, y, z });

/** The camera's ray through a place in the viewport, or through the middle of the canvas. */
export function rayThrough({ camera, gl }: RootState, place?: ScreenPlace): CameraRay {
  const box = place && !document.pointerLockElement ? gl.domElement.getBoundingClientRect() : undefined;
  const x = box ? ((place!.clientX - box.left) / box.width) * 2 - 1 : 0;
  const y = box ? 1 - ((place!.clientY - box.top) / box.height) * 2 : 0;
  camera.updateMatrixWorld();
  const [near, far] = [-1, 1].map((z) => camera.position.clone().set(x, y, z).unproject(camera));
  return { origin: plain(near), direction: plain(far.sub(near).normalize()) };
}

export function pointerRay(session: Session): CameraRay | undefined {
  const canvas = canvasDrawing(session);
  return canvas && rayThrough(canvas, session.controls.pointer);
}

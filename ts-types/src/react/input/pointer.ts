// The mouse and fingers on a canvas: where they point, which buttons are down, and how they move the camera.
import type { Controls } from "./controls.ts";

/** By `MouseEvent.button`, with each one's bit in `buttons`. */
const BUTTONS = [
  { key: "MouseLeft", bit: 1 },
  { key: "MouseMiddle", bit: 4 },
  { key: "MouseRight", bit: 2 },
];
const RADIANS_A_PIXEL = 0.005;
const LOCKED_RADIANS_A_PIXEL = 0.0025;
const ZOOM_A_NOTCH = 1.1;
const PIXELS_A_NOTCH = 100;

export function listenToPointer(controls: Controls, canvas: HTMLElement): void {
  const { signal } = controls;
  const isLocked = () => document.pointerLockElement === canvas;
  /** Where each pointer that went down on the canvas last was. */
  const dragging = new Map<number, PointerEvent>();
  let isTouch = false;

  function begin(event: PointerEvent) {
    isTouch = event.pointerType === "touch";
    if (isLocked()) return;
    controls.pointer = isTouch ? undefined : event;
    if (!controls.viewpoint) return;
    dragging.set(event.pointerId, event);
    canvas.setPointerCapture(event.pointerId);
  }

  function move(event: PointerEvent) {
    const { viewpoint } = controls;
    if (isLocked())
      return viewpoint?.turn(
        event.movementX * LOCKED_RADIANS_A_PIXEL,
        event.movementY * LOCKED_RADIANS_A_PIXEL,
      );
    if (event.pointerType !== "touch") controls.pointer = event;
    const last = dragging.get(event.pointerId);
    if (!last) return;
    dragging.set(event.pointerId, event);
    const other = dragging.values().find((each) => each !== event);
    if (other) {
      const apart = (from: PointerEvent) =>
        Math.hypot(from.clientX - other.clientX, from.clientY - other.clientY);
      return viewpoint?.zoom((apart(last) || 1) / (apart(event) || 1));
    }
    // A button that the game has a use for does not drag.
    if (isTouch || BUTTONS.some(({ key, bit }) => event.buttons & bit && !controls.isBound(key)))
      viewpoint?.turn(
        (event.clientX - last.clientX) * RADIANS_A_PIXEL,
        (event.clientY - last.clientY) * RADIANS_A_PIXEL,
      );
  }

  // Pointer events tell only of the first button to go down.
  function press(event: MouseEvent) {
    const button = BUTTONS.at(event.button);
    if (!button || isTouch) return;
    if (controls.viewpoint?.locksPointer && !isLocked()) {
      // The browser refuses for a moment after Escape, and the next click asks again.
      canvas.requestPointerLock()?.catch(() => {});
    } else controls.set(button.key, true);
  }

  function zoom(event: WheelEvent) {
    if (!controls.viewpoint) return;
    event.preventDefault();
    const notches = event.deltaMode === 0 ? event.deltaY / PIXELS_A_NOTCH : Math.sign(event.deltaY);
    controls.viewpoint.zoom(ZOOM_A_NOTCH ** notches);
  }

  function relock() {
    dragging.clear();
    if (isLocked()) controls.pointer = undefined;
    else controls.release((key) => key.startsWith("Mouse"));
  }

  const keepMenu = (event: Event) =>
    (controls.viewpoint || controls.isBound("MouseRight")) && event.preventDefault();
  const lift = ({ button }: MouseEvent) => BUTTONS[button] && controls.set(BUTTONS[button].key, false);
  canvas.addEventListener("pointerdown", begin, { signal });
  canvas.addEventListener("pointermove", move, { signal });
  canvas.addEventListener("lostpointercapture", (event) => dragging.delete(event.pointerId), { signal });
  canvas.addEventListener("mousedown", press, { signal });
  canvas.addEventListener("wheel", zoom, { signal, passive: false });
  canvas.addEventListener("contextmenu", keepMenu, { signal });
  window.addEventListener("mouseup", lift, { signal, capture: true });
  document.addEventListener("pointerlockchange", relock, { signal });
}

import type { Controls, Stick } from "./controls.ts";

/** In the order of the standard mapping. */
const BUTTONS = "A B X Y LB RB LT RT Back Start LS RS Up Down Left Right"
  .split(" ")
  .map((name) => `Gamepad${name}`);
const DEAD_ZONE = 0.15;

/** The first stick that is out of a round dead zone, rising from 0 at its edge. */
function stickOf(pads: readonly Gamepad[], axis: number): Stick {
  for (const { axes } of pads) {
    const [x = 0, y = 0] = axes.slice(axis);
    const length = Math.hypot(x, y);
    const scale = (Math.min(length, 1) - DEAD_ZONE) / (1 - DEAD_ZONE) / length;
    if (length > DEAD_ZONE) return [x * scale, y * scale];
  }
  return [0, 0];
}

export function listenToGamepads(controls: Controls): void {
  /** Only a change is passed on, as an on-screen button may stand for the same key. */
  const pressed = BUTTONS.map(() => false);
  let count = 0;

  function poll(seconds: number) {
    const pads = document.hasFocus()
      ? navigator.getGamepads().filter((pad) => pad?.mapping === "standard")
      : [];
    if (count + (count = pads.length) === 0) return;
    const [move, look] = [stickOf(pads as Gamepad[], 0), stickOf(pads as Gamepad[], 2)];
    Object.assign(controls.gamepadStick, move);
    if (move.some(Boolean) || look.some(Boolean)) controls.pointer = undefined;
    if (look.some(Boolean)) controls.viewpoint?.tilt(...look, seconds);
    BUTTONS.forEach((key, index) => {
      const down = pads.some((pad) => pad!.buttons[index]?.pressed);
      if (down !== pressed[index]) controls.set(key, (pressed[index] = down));
    });
  }

  try {
    navigator.getGamepads();
  } catch {
    // An insecure page has no gamepads, and a frame may be denied them.
    return;
  }
  controls.onFrame(poll);
}

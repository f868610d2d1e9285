// Turns the controls into the input of the character that this page plays.
import type { Disposer } from "../../define/plugin.ts";
import { checkKeys, wrongArgument } from "../../errors.ts";
import { InputTrait } from "../../generated/handles.ts";
import type { Entity } from "../../world/entity.ts";
import { actionsOf, firstCharacter, type PlayerInput, sendInput } from "../../world/input.ts";
import type { World } from "../../world/world.ts";
import type { Controls } from "./controls.ts";

/** Each list replaces its default. It holds values of `KeyboardEvent.code`, or buttons: `"MouseLeft"`, `"GamepadA"`. */
export interface InputOptions {
  readonly forward?: readonly string[];
  readonly back?: readonly string[];
  readonly left?: readonly string[];
  readonly right?: readonly string[];
  readonly jump?: readonly string[];
  /** By an action's full name, keys in place of those that its plugin declares. */
  readonly actions?: Readonly<Record<string, readonly string[]>>;
  /** Whether forward is where the camera looks, which is the default, or always -z. */
  readonly followYaw?: boolean;
}

const DEFAULTS = {
  forward: ["KeyW", "ArrowUp"],
  back: ["KeyS", "ArrowDown"],
  left: ["KeyA", "ArrowLeft"],
  right: ["KeyD", "ArrowRight"],
  jump: ["Space", "GamepadA"],
} satisfies InputOptions;

export function checkedKeys(place: string, keys: readonly string[]): readonly string[] {
  const isKey = (key: unknown) => typeof key === "string" && /^[A-Z]\w/.test(key);
  const stray: unknown = Array.isArray(keys) ? keys.find((key) => !isKey(key)) : (keys ?? null);
  if (stray === undefined) return keys;
  throw wrongArgument(place, 'a list of keys, such as ["KeyE", "MouseLeft", "GamepadX"]', stray);
}

export function steer(world: World, controls: Controls, options: InputOptions): Disposer {
  checkKeys("input", options, [...Object.keys(DEFAULTS), "actions", "followYaw"]);
  const { actions: rebound = {}, followYaw = true } = options;
  checkKeys(
    "input.actions",
    rebound,
    actionsOf(world).map(({ name }) => name),
  );
  const [forward, back, left, right, jump] = (Object.keys(DEFAULTS) as (keyof typeof DEFAULTS)[]).map(
    (name) => checkedKeys(`input.${name}`, options[name] ?? DEFAULTS[name]),
  );
  const actions = actionsOf(world).map(({ name, keys }) => ({
    name,
    keys: checkedKeys(name, rebound[name] ?? keys),
  }));
  const character = () => (world.destroyed ? undefined : firstCharacter(world));
  const send = (input: PlayerInput, her = character()) => her && sendInput(her, input);
  const axis = (index: 0 | 1, less: readonly string[], more: readonly string[]) =>
    Number(controls.isDown(more)) -
    Number(controls.isDown(less)) +
    controls.gamepadStick[index] +
    controls.touchStick[index];

  // Only a change is sent, so a game's own `sendInput` stands until a key or a stick moves.
  let sent: { to?: Entity; x: number; z: number } = { x: 0, z: 0 };
  function move(across = axis(0, left, right), along = axis(1, forward, back)) {
    const her = across || along || sent.x || sent.z ? character() : undefined;
    if (!her) return;
    const yaw = followYaw ? (controls.viewpoint?.yaw ?? her.get(InputTrait)?.yaw ?? 0) : 0;
    const [sin, cos] = [Math.sin(yaw), Math.cos(yaw)];
    const [x, z] = [across * cos + along * sin, along * cos - across * sin];
    if (her !== sent.to || x !== sent.x || z !== sent.z) sendInput(her, { move: [x, z] });
    sent = { to: her, x, z };
  }

  const stops = [
    controls.onFrame(() => move()),
    // A hidden tab has no next frame to stop her on.
    ...[forward, back, left, right].map((keys) => controls.bind(keys, () => move())),
    controls.bind(jump, (down) => down && send({ jump: true })),
    ...actions.map(({ name, keys }) =>
      controls.bind(keys, (down) => send(down ? { hold: [name] } : { release: [name] })),
    ),
  ];
  return () => {
    for (const stop of stops) stop();
    move(0, 0);
    send({ release: actions.filter(({ keys }) => controls.isDown(keys)).map(({ name }) => name) });
  };
}

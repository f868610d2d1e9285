// Turns keys into the input of the character that this page plays.
import type { Disposer } from "../define/plugin.ts";
import { InputTrait } from "../generated/handles.ts";
import type { Entity } from "../world/entity.ts";
import { actionsOf, firstCharacter, sendInput } from "../world/input.ts";
import type { World } from "../world/world.ts";

/** Each list holds values of `KeyboardEvent.code`, and replaces the default. */
export interface KeyboardOptions {
  readonly forward?: readonly string[];
  readonly back?: readonly string[];
  readonly left?: readonly string[];
  readonly right?: readonly string[];
  readonly jump?: readonly string[];
  /** By an action's full name, keys in place of those that its plugin declares. */
  readonly actions?: Readonly<Record<string, readonly string[]>>;
  /** Whether forward is where she looks, which is the default, or always -z. */
  readonly followYaw?: boolean;
}

const DEFAULTS = {
  forward: ["KeyW", "ArrowUp"],
  back: ["KeyS", "ArrowDown"],
  left: ["KeyA", "ArrowLeft"],
  right: ["KeyD", "ArrowRight"],
  jump: ["Space"],
  actions: {},
  followYaw: true,
} satisfies KeyboardOptions;

const NOT_TEXT = new Set([
  "button",
  "checkbox",
  "color",
  "file",
  "image",
  "radio",
  "range",
  "reset",
  "submit",
]);

export function isTyping(event: Event): boolean {
  const [target] = event.composedPath();
  if (target instanceof HTMLInputElement) return !NOT_TEXT.has(target.type);
  return target instanceof HTMLElement && (target.isContentEditable || target.matches("textarea, select"));
}

export function listenToKeys(world: World, options: KeyboardOptions): Disposer {
  const {
    forward,
    back,
    left,
    right,
    jump,
    actions: rebound,
    followYaw,
  }: Required<KeyboardOptions> = { ...DEFAULTS, ...options };
  const actions = actionsOf(world).map(({ name, keys }) => ({ name, keys: rebound[name] ?? keys }));
  const bound = new Set([forward, back, left, right, jump, ...actions.map(({ keys }) => keys)].flat());
  const down = new Set<string>();
  const isDown = (keys: readonly string[]) => keys.some((key) => down.has(key));
  const character = () => (world.destroyed ? undefined : firstCharacter(world));

  // Only a change is sent, so a game's own `sendInput`, from a touch stick perhaps, stands until a key moves.
  let sent: { to?: Entity; x: number; z: number } = { x: 0, z: 0 };
  function steer() {
    const across = Number(isDown(right)) - Number(isDown(left));
    const along = Number(isDown(back)) - Number(isDown(forward));
    const her = across || along || sent.x || sent.z ? character() : undefined;
    if (!her) return;
    const yaw = (followYaw && her.get(InputTrait)?.yaw) || 0;
    const [sin, cos] = [Math.sin(yaw), Math.cos(yaw)];
    const [x, z] = [across * cos + along * sin, along * cos - across * sin];
    if (her !== sent.to || x !== sent.x || z !== sent.z) sendInput(her, { move: [x, z] });
    sent = { to: her, x, z };
  }

  function change(key: string, goesDown: boolean) {
    if (goesDown === down.has(key)) return;
    if (goesDown) down.add(key);
    else down.delete(key);
    const names = actions
      .filter(({ keys }) => keys.includes(key) && isDown(keys) === goesDown)
      .map(({ name }) => name);
    const her = character();
    if (her) sendInput(her, goesDown ? { jump: jump.includes(key), hold: names } : { release: names });
    steer();
  }

  const releaseAll = () => down.forEach((key) => change(key, false));

  function press(event: KeyboardEvent) {
    // macOS reports no release of a key while Command is down.
    if (event.metaKey) return releaseAll();
    const isShortcut = event.ctrlKey && !bound.has("ControlLeft") && !bound.has("ControlRight");
    if (!bound.has(event.code) || isShortcut || isTyping(event)) return;
    event.preventDefault();
    change(event.code, true);
  }

  const listening = new AbortController();
  const { signal } = listening;
  window.addEventListener("keydown", press, { signal });
  window.addEventListener("keyup", (event) => change(event.code, false), { signal, capture: true });
  window.addEventListener("blur", releaseAll, { signal });
  window.addEventListener("focusin", (event) => isTyping(event) && releaseAll(), { signal });
  document.addEventListener("visibilitychange", releaseAll, { signal });
  const stopSteering = world.onStep(steer);
  return () => {
    listening.abort();
    stopSteering();
    releaseAll();
  };
}

// @vitest-environment jsdom
import { definePlugin, firstCharacter, InputTrait, isHeld, sendInput, wasPressed } from "stepwell";
import { characters } from "stepwell/characters";
import { CharacterSpawn, Game, type GameProps, useKeys } from "stepwell/react";
import { expect, test, vi } from "vitest";
import { frames, loaded, mount, probe } from "./page.tsx";

const key = (
  type: "keydown" | "keyup",
  code: string,
  init: KeyboardEventInit = {},
  target: Element = document.body,
) => target.dispatchEvent(new KeyboardEvent(type, { code, bubbles: true, cancelable: true, ...init }));

async function start(input?: GameProps["input"]) {
  const counts = { jumps: 0, rolls: 0 };
  const moves = definePlugin({
    name: "moves",
    actions: { roll: { keys: ["KeyQ", "KeyR"] } },
    systems: {
      rules: {
        count({ world }) {
          const her = firstCharacter(world)!;
          counts.jumps += Number(her.get(InputTrait)!.jump);
          counts.rolls += Number(wasPressed(her, moves.actions.roll));
        },
      },
    },
  });
  const { world, Probe } = probe();
  const { element } = mount(
    <Game plugins={[characters(), moves]} input={input}>
      <Probe />
      <CharacterSpawn />
      <input />
    </Game>,
  );
  await loaded();
  frames();
  const her = firstCharacter(world())!;
  const steer = () => {
    frames(2);
    const { x, z } = her.get(InputTrait)!.steer;
    return [x, z].map((part) => Math.round(part * 100) / 100 + 0);
  };
  return {
    her,
    counts,
    steer,
    rolling: () => isHeld(her, moves.actions.roll),
    field: element.querySelector("input")!,
  };
}

test.each([20, 240])(
  "M2: a tap between two frames is one press, at %i frames a second",
  async (perSecond) => {
    const { counts } = await start();
    for (let tap = 0; tap < 5; tap++) {
      for (const type of ["keydown", "keyup"] as const) for (const code of ["Space", "KeyQ"]) key(type, code);
      frames(9, perSecond);
    }
    expect(counts).toEqual({ jumps: 5, rolls: 5 });
  },
);

test("a key that repeats is one press, and an action is held while any of its keys is", async () => {
  const { counts, rolling } = await start();
  for (const repeat of [false, true, true]) {
    for (const code of ["Space", "KeyQ", "KeyR"]) key("keydown", code, { repeat });
    frames();
  }
  key("keyup", "KeyQ");
  frames();
  expect([counts, rolling()]).toEqual([{ jumps: 1, rolls: 1 }, true]);
  key("keyup", "KeyR");
  frames();
  expect(rolling()).toBe(false);
});

test("forward is where she looks, and turns with her while the key is down", async () => {
  const { her, steer } = await start();
  key("keydown", "KeyW");
  expect(steer()).toEqual([0, -1]);
  sendInput(her, { yaw: Math.PI / 2 });
  expect(steer()).toEqual([-1, 0]);
  key("keydown", "ArrowRight");
  expect(steer()).toEqual([-0.71, -0.71]);
});

test("keys are released when the window loses focus", async () => {
  const { steer, rolling } = await start();
  for (const code of ["KeyD", "KeyQ"]) key("keydown", code);
  expect([steer(), rolling()]).toEqual([[1, 0], true]);
  window.dispatchEvent(new Event("blur"));
  expect([steer(), rolling()]).toEqual([[0, 0], false]);
});

test("a text field and the browser's shortcuts keep their keys", async () => {
  const { steer, field } = await start();
  expect(key("keydown", "KeyW")).toBe(false);
  field.focus();
  expect(key("keydown", "KeyD", {}, field)).toBe(true);
  expect(key("keydown", "KeyA", { ctrlKey: true })).toBe(true);
  expect(steer()).toEqual([0, 0]);
});

test("idle keys leave a game's own input alone", async () => {
  const { her, steer } = await start();
  sendInput(her, { move: [1, 0] });
  key("keydown", "Space");
  expect(steer()).toEqual([1, 0]);
});

test("keys can be rebound", async () => {
  const { steer, rolling } = await start({ forward: ["KeyI"], actions: { "moves.roll": ["KeyW"] } });
  for (const code of ["KeyW", "KeyD"]) key("keydown", code);
  expect([steer(), rolling()]).toEqual([[1, 0], true]);
});

test("useKeys hears a press and its release once, and none from a text field", async () => {
  const heard = vi.fn();
  const Hotkey = () => (useKeys(["Digit1", "Numpad1"], heard), (<input />));
  const { element } = mount(
    <Game input={false}>
      <Hotkey />
    </Game>,
  );
  await loaded();
  key("keydown", "Digit1", {}, element.querySelector("input")!);
  expect(key("keydown", "KeyW")).toBe(true);
  for (const code of ["Digit1", "Digit1", "Numpad1"]) key("keydown", code);
  window.dispatchEvent(new Event("blur"));
  expect(heard.mock.calls).toEqual([[true], [false]]);
});

test.each([
  [
    { forward: ["w"] },
    'input.forward needs a list of keys, such as ["KeyE", "MouseLeft", "GamepadX"], not "w"',
  ],
  [{ actions: { roll: ["KeyE"] } }, 'input.actions has no "roll"'],
])("a wrong binding is named: %j", async (input, words) => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  const { element } = mount(<Game input={input} />);
  await loaded();
  expect(element.textContent).toContain(words);
});

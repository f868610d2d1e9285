// The glade in jsdom, with no canvas.
import { act, type ReactNode, StrictMode } from "react";
import { firstCharacter, type PluginList } from "stepwell";
import { CharacterSpawn, Game } from "stepwell/react";
import { frames, loaded, mount, probe } from "../react/page.tsx";
import { build, KIT, named, plugins } from "./glade/game.ts";

export async function play(children?: ReactNode, list: PluginList = plugins) {
  const { world, Probe } = probe();
  const game = (listed: PluginList) => (
    <StrictMode>
      <Game plugins={listed} build={build} onError={fail}>
        <Probe />
        <CharacterSpawn {...KIT} />
        {children}
      </Game>
    </StrictMode>
  );
  const { render } = mount(game(list));
  await loaded();
  frames(5);
  const relist = (listed: PluginList) => render(game(listed));
  return { world: world(), her: firstCharacter(world())!, wolf: named(world(), "grey-wolf"), relist };
}

function fail(error: Error): never {
  throw error;
}

export const textOf = (selector: string) => document.querySelector(selector)?.textContent;

/** Runs frames, and lets the commands that they answered resolve. */
export const ticks = (count = 2) => (frames(count), act(async () => {}));

export function key(code: string, type: "keydown" | "keyup"): void {
  act(
    () =>
      void document.activeElement!.dispatchEvent(
        new KeyboardEvent(type, { code, bubbles: true, cancelable: true }),
      ),
  );
}

export function press(code: string) {
  key(code, "keydown");
  key(code, "keyup");
  return ticks();
}

export const button = (name: string) =>
  [...document.querySelectorAll("button")].find((each) =>
    (each.getAttribute("aria-label") ?? each.textContent).includes(name),
  )!;

export function click(name: string) {
  act(() => button(name).click());
  return ticks();
}

/** A component that calls a hook, with what that last gave and how often it has rendered. */
export function spy<Value>(useValue: () => Value) {
  const seen: Value[] = [];
  const note = (value: Value) => void seen.push(value);
  return { seen, now: () => seen.at(-1)!, Spy: () => note(useValue()) };
}

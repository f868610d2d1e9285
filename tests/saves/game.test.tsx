// @vitest-environment jsdom
import { act, StrictMode } from "react";
import { ControlledTrait } from "stepwell";
import { characters } from "stepwell/characters";
import { addItem, Bag, countItem, inventory } from "stepwell/inventory";
import { CharacterSpawn, Entity, Game } from "stepwell/react";
import { memoryStore, type SaveStore } from "stepwell/saves";
import { expect, test } from "vitest";
import { frames, mount, probe, until } from "../react/page.tsx";
import { chests, ChestTrait, storeWith, textOf } from "./games.ts";

function mountGame(store: SaveStore) {
  const { world, Probe } = probe();
  const game = (inCave: boolean) => (
    <StrictMode>
      <Game plugins={[characters(), inventory({ views: false }), chests]} save={{ store }} onError={() => {}}>
        <CharacterSpawn key={`${inCave}`} />
        {inCave || (
          <Entity name="chest" traits={[ChestTrait]}>
            <Bag slots={4} />
          </Entity>
        )}
        <Probe />
      </Game>
    </StrictMode>
  );
  const mounted = mount(game(false));
  const holders = () => [world().queryFirst(ChestTrait)!, world().queryFirst(ControlledTrait)!];
  const swords = () => holders().map((holder) => countItem(holder, "sword"));
  return { ...mounted, holders, swords, go: (inCave: boolean) => mounted.render(game(inCave)) };
}

test("what a child element gave an entity is kept through another scene, and through the game's unmount", async () => {
  const store = memoryStore();
  const first = mountGame(store);
  await until(() => expect(first.swords()).toEqual([0, 0]));
  first.holders().forEach((holder, index) => addItem(holder, "sword", index + 1));
  for (const inCave of [true, false]) {
    first.go(inCave);
    frames(2);
  }
  expect(first.swords()).toEqual([1, 2]);
  await act(async () => first.render(null));

  const second = mountGame(store);
  await until(() => expect(second.swords()).toEqual([1, 2]));
});

test.each([
  ["{", "it is not JSON"],
  [{ inventory: { version: 1, data: 0 } }, "inventory cannot be restored"],
])("a game whose save is refused shows why, and leaves it: %#", async (save, cause) => {
  const store = await storeWith({ "player/local": save });
  const text = await textOf(store, "player/local");
  const { element, render } = mountGame(store);
  await until(() => expect(element.textContent).toContain(cause));
  await act(async () => render(null));
  await expect.poll(async () => (await store.read(["player/local"]))[0]!.revision).toMatch(/^free/);
  expect(await textOf(store, "player/local")).toBe(text);
});

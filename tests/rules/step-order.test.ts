import { createGameWorld, loadEngine, type Plugin, PluginsTrait, SystemsTrait } from "stepwell";
import { abilities } from "stepwell/abilities";
import { behaviours } from "stepwell/behaviours";
import { characters } from "stepwell/characters";
import { cooldowns } from "stepwell/cooldowns";
import { inventory } from "stepwell/inventory";
import { machines } from "stepwell/machines";
import { npcs } from "stepwell/npcs";
import { resources } from "stepwell/resources";
import { rounds } from "stepwell/rounds";
import { stats } from "stepwell/stats";
import { placeCharacter } from "stepwell/testing";
import { tracks } from "stepwell/tracks";
import { weapons } from "stepwell/weapons";
import { expect, test } from "vitest";
import { STEP_ORDER } from "./step-order.ts";

await loadEngine();
const EVERY: Plugin[] = [
  abilities(),
  behaviours(),
  characters(),
  cooldowns(),
  inventory(),
  machines(),
  npcs(),
  resources(),
  rounds(),
  stats(),
  tracks(),
  weapons(),
];

let seed = 1;
const shuffled = (plugins: Plugin[]) =>
  plugins
    .map((plugin) => ({ plugin, key: (seed = (seed * 48271) % 2147483647) }))
    .sort((one, other) => one.key - other.key)
    .map(({ plugin }) => plugin);

/** What a list composes to. It must step too, with a player if it can have one. */
function compose(plugins: Plugin[]) {
  const world = createGameWorld(plugins);
  try {
    if (plugins.some(({ name }) => name === "characters")) placeCharacter(world);
    world.step();
    return { systems: world.get(SystemsTrait).entries, plugins: world.get(PluginsTrait).entries };
  } finally {
    world.destroy();
  }
}

test("with every plugin listed, in any order, the step is the table's 43 systems", () => {
  expect(STEP_ORDER).toHaveLength(43);
  const orders = [EVERY, EVERY.toReversed(), ...Array.from({ length: 100 }, () => shuffled(EVERY))];
  for (const order of orders) expect(compose(order).systems).toEqual(STEP_ORDER);
});

test("every subset that meets its requires keeps that order, and any other names what it lacks", () => {
  const requires = new Map(compose(EVERY).plugins.map((plugin) => [plugin.name, plugin.requires]));
  const counts = { composed: 0, refused: 0 };
  for (let bits = 0; bits < 2 ** EVERY.length; bits++) {
    const subset = shuffled(EVERY.filter((_, index) => bits & (1 << index)));
    const names = ["core", ...subset.map(({ name }) => name)];
    const missing = names.flatMap((name) => requires.get(name)!).filter((name) => !names.includes(name));
    if (missing.length === 0) {
      const expected = STEP_ORDER.filter(({ name }) => names.includes(name.split(".")[0]));
      expect(compose(subset).systems, names.join()).toEqual(expected);
      counts.composed++;
    } else {
      const namesEach = ({ message }: Error) => missing.every((name) => message.includes(`${name}()`));
      expect(() => compose(subset), names.join()).toThrow(expect.toSatisfy(namesEach));
      counts.refused++;
    }
  }
  expect(Math.min(counts.composed, counts.refused)).toBeGreaterThan(100);
});

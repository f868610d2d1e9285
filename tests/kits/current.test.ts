import { expect, test } from "vitest";
import { changedKits, gamesOnDisk, readIndex } from "../../scripts/registry.ts";

test("the registry has the templates' files and the demo's kits: run node scripts/registry.ts if not", () => {
  const index = readIndex();
  expect(Object.keys(index.games)).toEqual(["arena", "role-playing", "track-racer"]);
  expect(Object.keys(index.kits)).toEqual(["mage-spells", "spell-bar", "mage", "arsenal"]);
  expect(index.games).toEqual(gamesOnDisk());
  expect(changedKits(index).map(({ name }) => name)).toEqual([]);
});

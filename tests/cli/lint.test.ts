import { join } from "node:path";
import { Linter } from "eslint";
import stepwell from "stepwell/lint";
import { expect, test } from "vitest";
import { ROOT } from "../../scripts/commands.ts";
import { smallGame } from "./program.ts";

const SOURCE = `import { defineEvent, defineTrait, trait as scratch, definePlugin } from "stepwell";
import * as engine from "stepwell";
import { defineBehaviour } from "stepwell/behaviours";
export const WardenTrait = defineTrait("warden"), Shield = defineTrait("shield");
export const StruckEvent = defineEvent("struck");
export const FellTrait = defineEvent("fell");
export const mesh = scratch();
export const Mana = engine.defineTrait("mana");
export const Rust = defineBehaviour("rust", {});
export const Blade = defineBehaviour("blade", {}).component;
export const siege = definePlugin({ name: "siege" });
const Private = defineTrait("private"), Late = defineTrait("late"), OddTrait = defineTrait("odd");
export { Late, Private as PrivateTrait, OddTrait as Odd };
export { Shield as Borrowed } from "./other.js";
const trait = () => 1;
export const own = trait();
`;
const BETTER = ["ShieldTrait", "StruckTrait", "MeshTrait", "ManaTrait", "RustTrait", "LateTrait", "OddTrait"];
const lastWords = (problems: { message: string }[]) =>
  problems.map(({ message }) => message.split(" ").at(-1));

test("oxlint reports each exported trait and event that lacks the suffix, in TypeScript too", async () => {
  const game = smallGame({
    "lint.json": JSON.stringify({
      jsPlugins: ["stepwell/lint"],
      categories: { correctness: "off" },
      rules: { "stepwell/trait-suffix": "error" },
    }),
    "src/traits.ts": `${SOURCE}export const Cast = (defineTrait<never>("cast") as object) satisfies object;`,
  });
  const { stdout, status } = await game.start(
    join(ROOT, "node_modules/oxlint/bin/oxlint"),
    "-c",
    "lint.json",
    "-f",
    "json",
    "src",
  ).ended;
  const { diagnostics } = JSON.parse(stdout);
  expect(lastWords(diagnostics)).toEqual([...BETTER, "CastTrait"]);
  expect(diagnostics[0].message).toBe(
    "Shield is made by defineTrait, so its name ends in Trait: export it as ShieldTrait",
  );
  expect(status).toBe(1);
});

test("ESLint loads the same plugin, and an option lets events end in Event", () => {
  const lint = (...options: object[]) =>
    new Linter().verify(SOURCE, {
      plugins: { stepwell },
      rules: { "stepwell/trait-suffix": ["error", ...options] },
    });
  expect(lastWords(lint())).toEqual(BETTER);
  expect(lint()[0]).toMatchObject({ line: 4, column: 51 });
  expect(lastWords(lint({ events: "Event" }))).toEqual(BETTER.with(1, "FellEvent"));
});

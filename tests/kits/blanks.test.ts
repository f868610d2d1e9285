import { expect, test } from "vitest";
import { addBlank } from "../../dist/kits/blanks.js";
import { outcomes, Workshop } from "./workshop.ts";

const SCENE = `import { CharacterSpawn } from "stepwell/react";

export { plugins } from "../game.ts";

export function Yard() {
  return (
    <>
      {/* Hers. */}
      <CharacterSpawn />
    </>
  );
}
`;

function yard() {
  const shop = new Workshop();
  shop.write("src/scenes/yard.tsx", SCENE);
  return Object.assign(shop, { blank: (kind, options) => addBlank(shop.game, kind, options) });
}

test("each blank is written where its kind goes, and brings the plugins that it needs once", async () => {
  const shop = yard();
  await shop.blank("behaviour", { name: "Frost nova" });
  expect(outcomes(await shop.blank("npc", { name: "Old Mira" }))).toEqual({
    "src/npcs/oldMira.tsx": "added",
    "src/game.ts": "edited",
    "src/scenes/yard.tsx": "edited",
  });
  await shop.blank("item", { name: "healthPotion" });
  expect((await shop.blank("dialog", { name: "toll-gate" })).listed).toEqual([]);
  expect(shop.read("src/game.ts")).toBe(`import { characters } from "stepwell/characters";
import { behaviours } from "stepwell/behaviours";
import { npcs } from "stepwell/npcs";
import { inventory } from "stepwell/inventory";
import { frostNova } from "./behaviours/frostNova.plugin.tsx";
import "./items/healthPotion.ts";
import "./dialogs/tollGate.ts";

export const plugins = [characters(), frostNova, behaviours(), npcs(), inventory()];
`);
  expect(shop.read("src/scenes/yard.tsx")).toBe(
    SCENE.replace("\n", `\nimport { OldMira } from "../npcs/oldMira.tsx";\n`).replace(
      "    </>",
      "      <OldMira />\n    </>",
    ),
  );
  expect(shop.read("src/behaviours/frostNova.plugin.tsx")).toContain(
    `FrostNovaTrait = defineBehaviour("frost-nova"`,
  );
});

test.each([
  ["class", "src/dialogs/myClass.ts"],
  ["3 wolves", "src/dialogs/my3Wolves.ts"],
  ["dialog", "src/dialogs/myDialog.ts"],
  ["../../Ōkami's den", "src/dialogs/ōkamisDen.ts"],
  ["鍛冶屋", "src/dialogs/鍛冶屋.ts"],
])("the name %s gives %s", async (name, path) => {
  expect(outcomes(await yard().blank("dialog", { name }))).toEqual({
    [path]: "added",
    "src/game.ts": "edited",
  });
});

test("a name that is taken, or is no name, is refused", async () => {
  const shop = yard();
  await shop.blank("npc", { name: "Mira" });
  shop.write("src/things.ts", `registerItem("herb");\ndefinePlugin({ name: "siege" });`);
  const refusal = (kind, options) => shop.refusal(() => shop.blank(kind, options));
  expect(await refusal("npc", { name: "MIRA" })).toMatch(/^name-taken: src\/npcs\/mira.tsx is already there/);
  expect(await refusal("item", { name: "Herb" })).toContain(
    `src/things.ts already defines the item named "herb"`,
  );
  expect(await refusal("behaviour", { name: "siege" })).toContain(`the plugin named "siege"`);
  expect(await refusal("behaviour", { name: "stats" })).toContain("the engine uses");
  shop.write("../other.tsx", SCENE);
  expect(await refusal("npc", { name: "Lost", scene: "../other.tsx" })).toContain("is outside the game");
  expect(await refusal("item", { name: "../*" })).toContain("no letter or digit");
  expect(await refusal("dialog", { name: "long", lines: ["a".repeat(2001)] })).toContain("2000");
  expect(await refusal("npc", { name: "Lost", scene: "../yard.tsx" })).toMatch(
    /^no-scene: .*src\/scenes\/yard.tsx/,
  );
});

test("with two scenes, or one that returns no fragment, she is told where the NPC goes", async () => {
  const shop = yard();
  shop.write("src/scenes/cave.tsx", "export default () => <><A /></>;");
  expect((await shop.blank("npc", { name: "Ann" })).byHand[0]).toBe(
    "Put <Ann />, from src/npcs/ann.tsx, in a scene.",
  );
  await shop.blank("npc", { name: "Bo", scene: "src/scenes/cave.tsx" });
  expect(shop.read("src/scenes/cave.tsx")).toBe(
    `import { Bo } from "../npcs/bo.tsx";\nexport default () => <><A /><Bo /></>;`,
  );
  shop.write("src/scenes/cave.tsx", "export const Cave = () => <A />;");
  expect((await shop.blank("npc", { name: "Cy", scene: "src/scenes/cave.tsx" })).byHand[0]).toContain(
    "and <Cy /> to the scene",
  );
  expect([shop.read("src/scenes/cave.tsx"), shop.read("src/scenes/yard.tsx")]).toEqual([
    "export const Cave = () => <A />;",
    SCENE,
  ]);
});

test.each([
  [["add", "spell", "x"], "write kit, behaviour, npc, item, dialog"],
  [["add", "item", "x", "--line", "Hi"], "add item takes no --line"],
  [["add", "npc", "x", "--position", "1,,2"], "three numbers"],
  [["update", "all"], "stepwell update kits"],
])("stepwell %j is a mistake of usage", async (args, message) => {
  expect(await yard().stepwell(...args)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

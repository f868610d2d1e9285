// @vitest-environment jsdom
import { act } from "react";
import { InputTrait, NameTrait, TransformTrait } from "stepwell";
import { abilities, AbilityBar, castAbility, CastBar, CastingTrait } from "stepwell/abilities";
import { HealthTrait } from "stepwell/behaviours";
import { BagTrait, countItem, registerItem, spawnLoot } from "stepwell/inventory";
import { ConversationTrait, dialog, say, startConversation } from "stepwell/npcs";
import { addScore, loseRound, readRound } from "stepwell/rounds";
import { readStat } from "stepwell/stats";
import { FireControl } from "stepwell/weapons";
import { expect, test } from "vitest";
import { named, others } from "./glade/game.ts";
import { button, click, key, play, press, textOf, ticks } from "./hud.tsx";

const MARKUP = "<img src=x onerror=alert(1)><b>bold</b>";
registerItem("forged", {
  label: MARKUP,
  description: MARKUP,
  data: { icon: MARKUP, color: "red;background:url(/x)" },
});
const forged = dialog("forged", { speaker: MARKUP })
  .node("only", { line: MARKUP, choices: [{ text: MARKUP }] })
  .start("only");

test("abilities() brings targeting, a target frame and a cast bar, which says why a cast failed", async () => {
  const { her, wolf } = await play(<AbilityBar />);
  await press("KeyT");
  wolf.set(HealthTrait, { current: 41.5 });
  await press("Digit1");
  await ticks(29);
  expect(textOf(".stepwell-target-frame")).toBe("Grey wolf×Health42 / 100");
  expect(textOf(".stepwell-cast-bar")).toBe("Arcane bolt0.5 s");
  expect(her.get(CastingTrait)?.target).toBe(wolf);
  key("KeyW", "keydown");
  await ticks();
  expect([textOf(".stepwell-cast-bar"), textOf(".stepwell-notice")]).toEqual([
    undefined,
    expect.stringContaining("mov"),
  ]);
  await press("Escape");
  expect(textOf(".stepwell-target-frame")).toBeUndefined();
});

test("each view can be switched off, on a running game too, and replaced", async () => {
  const { world, her, relist } = await play(null, [others, abilities({ views: { castBar: false } })]);
  castAbility(her, "arcane-bolt");
  await ticks();
  const shown = () => [".stepwell-cast-bar", ".stepwell-target-frame"].map((view) => !!textOf(view));
  expect(shown()).toEqual([false, true]);
  relist([others, abilities({ views: { targetFrame: false } })]);
  await ticks();
  expect(shown()).toEqual([true, false]);
  relist([others, abilities({ views: false })]);
  await ticks();
  expect(shown()).toEqual([false, false]);
  expect([world.destroyed, her.isAlive()]).toEqual([false, true]);
});

test("a view that is switched off can be mounted by hand", async () => {
  const { her } = await play(<CastBar />, [others, abilities({ views: false })]);
  castAbility(her, "arcane-bolt");
  await ticks();
  expect(document.querySelectorAll(".stepwell-cast-bar")).toHaveLength(1);
});

test("a dialog is played by keys, which then neither cast nor steer", async () => {
  const { her } = await play(<AbilityBar />);
  expect(textOf(".stepwell-prompt")).toBe("ETalk");
  await press("KeyE");
  expect([textOf(".stepwell-dialog h2"), textOf(".stepwell-prompt")]).toEqual(["Mira", undefined]);
  key("ArrowDown", "keydown");
  await ticks();
  expect(document.activeElement).toBe(button("My word"));
  expect(her.get(InputTrait)!.steer).toEqual({ x: 0, y: 0, z: 0 });
  await press("Digit1");
  expect([textOf(".stepwell-dialog p"), her.has(CastingTrait)]).toEqual(["Go on, then.", false]);
  await click("Continue");
  expect(textOf(".stepwell-dialog")).toBeUndefined();
});

test("Escape closes one thing at a time, the newest first", async () => {
  const { her } = await play();
  for (const code of ["KeyT", "KeyE", "KeyI"]) await press(code);
  const open = () => [".stepwell-target-frame", ".stepwell-dialog", ".stepwell-bag"].filter(textOf).length;
  expect(open()).toBe(3);
  await press("Escape");
  expect([open(), her.has(ConversationTrait)]).toEqual([2, true]);
  await press("Escape");
  expect([open(), her.has(ConversationTrait)]).toEqual([1, false]);
});

test("keys that are typed in a field open nothing", async () => {
  await play(<input autoFocus />);
  for (const code of ["KeyT", "KeyE", "KeyI", "Enter"]) await press(code);
  expect(
    [".stepwell-target-frame", ".stepwell-dialog", ".stepwell-bag", ".stepwell-round-status"].filter(textOf),
  ).toEqual([]);
});

test("the bag uses, equips, moves and drops, and says why not", async () => {
  const { her } = await play();
  await click("Bag");
  await click("Use");
  expect([her.get(HealthTrait)!.current, countItem(her, "herb")]).toEqual([84, 2]);
  await click("Use");
  expect(textOf(".stepwell-bag [role=alert]")).toContain("herb");
  await click("Move");
  await click("Empty slot 9");
  expect(her.get(BagTrait)!.stacks.at(-1)).toEqual({ slot: 8, item: "herb", count: 2 });
  await click("Drop");
  expect(countItem(her, "herb")).toBe(0);
  for (const name of ["Ring of power", "Equip"]) await click(name);
  expect(readStat(her, "power")).toBe(12);
  for (const name of ["Ring of power, finger", "Unequip", "Star shard, 42"]) await click(name);
  expect([readStat(her, "power"), button("Drop")]).toEqual([10, undefined]);
});

test("a round is started, won, and lost from its screens", async () => {
  const { world } = await play();
  expect(button("Deep cave").disabled).toBe(true);
  await press("Enter");
  addScore(world, 2);
  await ticks(60);
  expect([textOf(".stepwell-round-status"), textOf(".stepwell-round-screen")]).toEqual([
    "Meadow2 / 39:59",
    undefined,
  ]);
  addScore(world, 1);
  await ticks();
  expect(textOf(".stepwell-round-screen")).toContain("VictoryThe goal is reached.Score 3 / 3 · Time 0:01");
  await click("Next level");
  expect(readRound(world)).toMatchObject({ state: "playing", level: "deep-cave" });
  loseRound(world, "the well ran dry");
  await ticks();
  expect(textOf(".stepwell-round-screen")).toContain("DefeatThe well ran dry");
  await click("Meadow");
  expect(readRound(world).level).toBe("meadow");
});

test("a trigger that is held is let go when the window loses focus", async () => {
  const { wolf } = await play(<FireControl aim="target" />);
  key("KeyF", "keydown");
  await ticks(20);
  act(() => void window.dispatchEvent(new Event("blur")));
  await ticks(60);
  expect(wolf.get(HealthTrait)!.current).toBe(90);
});

test("players' text stays text in every view", async () => {
  const { world, her, wolf } = await play();
  wolf.set(NameTrait, { name: MARKUP });
  say(her, MARKUP);
  spawnLoot(world, { item: "forged", position: her.get(TransformTrait)!.position });
  startConversation(her, named(world, "mira"), forged);
  for (const code of ["KeyT", "KeyI"]) await press(code);
  await click(`${MARKUP}, 1`);
  const places = [
    "target-frame h2",
    "speech",
    "notice",
    "dialog h2",
    "dialog p",
    "choices",
    "item strong",
    "item p",
  ];
  for (const place of places) expect(textOf(`.stepwell-${place}`), place).toContain(MARKUP);
  expect(document.querySelector("img, b")).toBeNull();
});

test("views outlast a reset", async () => {
  const { world } = await play(<AbilityBar />);
  for (const code of ["KeyT", "Digit1", "KeyE", "KeyI"]) await press(code);
  act(() => world.reset());
  await ticks(5);
  expect([".stepwell-target-frame", ".stepwell-dialog", ".stepwell-cast-bar"].filter(textOf)).toEqual([]);
  await press("KeyT");
  expect(textOf(".stepwell-target-frame h2")).toBe("Grey wolf");
});

import { type Entity, sendCommand, TransformTrait, type World } from "stepwell";
import { behaviours, creditWallet, debitWallet, readWallet } from "stepwell/behaviours";
import { characters } from "stepwell/characters";
import {
  ConversationEndedEvent,
  ConversationTrait,
  dialog,
  DialogTrait,
  endConversation,
  npcs,
  startConversation,
  TalkingTrait,
} from "stepwell/npcs";
import { createHeadlessGame, createTestRoom, placeCharacter } from "stepwell/testing";
import { beforeEach, expect, test } from "vitest";
import { answer, at, build, heard, join, refused, thrownBy } from "./games.ts";

const plugins = [characters(), behaviours(), npcs()];
let sales = 0;
beforeEach(() => {
  sales = 0;
});

const shop = dialog("shop", { speaker: "Mira" })
  .node("greet", {
    line: ({ player }) => `You have ${readWallet(player)} coins.`,
    choices: [
      {
        text: "Buy",
        if: ({ player }) => readWallet(player) >= 5,
        do: ({ player }) => void debitWallet(player, 5),
        to: "sold",
      },
      { text: "Gossip", to: "gossip" },
      { text: "Bye" },
    ],
  })
  .node("sold", { line: "Yours.", enter: () => sales++, next: "greet" })
  .node("gossip", { line: "The miller is a wolf.", seconds: 1.4, next: "greet" })
  .start("greet");

const talkOf = (her: Entity) => her.get(ConversationTrait);
const press = (world: World) =>
  sendCommand(world, behaviours.commands.interact, { target: world.queryFirst(DialogTrait)! });
const pick = (world: World, her: Entity, choice: number) =>
  sendCommand(world, npcs.commands.choose, { turn: talkOf(her)!.turn, choice });

function village(world: World): void {
  build(world);
  world.spawn(at(1, 0, 0), DialogTrait({ name: shop }));
}

async function visit(coins: number) {
  const game = await createHeadlessGame({ plugins, build: village });
  const her = placeCharacter(game.world, { position: [0, 0, 0] });
  creditWallet(her, coins);
  await answer(game, press(game.world));
  return Object.assign(game, { her, mira: game.world.queryFirst(DialogTrait)! });
}

test("a press starts it, values are filled in, and only choices whose conditions hold are offered", async () => {
  using game = await visit(7);
  const { her, world, mira } = game;
  const ends = heard(world, ConversationEndedEvent);
  const offered = () => talkOf(her)!.choices.map(({ text }) => text);
  expect(talkOf(her)).toMatchObject({ npc: mira, speaker: "Mira", node: "greet", line: "You have 7 coins." });
  expect([offered(), mira.has(TalkingTrait)]).toEqual([["Buy", "Gossip", "Bye"], true]);
  await answer(game, pick(world, her, 0));
  expect([talkOf(her)!.line, offered(), sales]).toEqual(["Yours.", [], 1]);
  await answer(game, pick(world, her, 0));
  expect([talkOf(her)!.line, offered()]).toEqual(["You have 2 coins.", ["Gossip", "Bye"]]);
  await answer(game, pick(world, her, 1));
  expect([talkOf(her), mira.has(TalkingTrait)]).toEqual([undefined, false]);
  expect(ends.map(({ value }) => value)).toEqual([{ npc: mira, dialog: "shop", node: "greet" }]);
});

test("a second click, a choice that is not there and one that has closed change nothing", async () => {
  using game = await visit(10);
  const { her, world } = game;
  const before = talkOf(her);
  expect(await answer(game, pick(world, her, 3))).toEqual(refused("there is no choice 3"));
  debitWallet(her, 6);
  expect(await answer(game, pick(world, her, 0))).toEqual(refused("that choice is no longer open"));
  expect(talkOf(her)).toEqual(before);
  creditWallet(her, 6);
  void pick(world, her, 0);
  expect(await answer(game, pick(world, her, 0))).toEqual(refused("the conversation has moved on"));
  expect([readWallet(her), sales, talkOf(her)!.node]).toEqual([5, 1, "sold"]);
});

test("a timed line goes on by itself, on its tick", async () => {
  using game = await visit(0);
  await answer(game, pick(game.world, game.her, 0), 84);
  expect(talkOf(game.her)!.node).toBe("gossip");
  game.step();
  expect(talkOf(game.her)!.node).toBe("greet");
});

test.each<[string, (game: Awaited<ReturnType<typeof visit>>) => unknown]>([
  ["she walks away", ({ her }) => her.set(TransformTrait, { position: [9, 0, 0] })],
  ["the NPC is destroyed", ({ mira }) => mira.destroy()],
  ["she leaves it", ({ world }) => sendCommand(world, npcs.commands.leave, {})],
  ["the game ends it", ({ her }) => endConversation(her)],
])("it ends when %s", async (_, act) => {
  using game = await visit(0);
  expect(talkOf(game.her)).toBeDefined();
  act(game);
  game.step();
  expect(talkOf(game.her)).toBeUndefined();
});

test("an action may start another dialog, and a condition's error keeps its stack", async () => {
  function riddle(): boolean {
    throw new RangeError("no answer");
  }
  const porter = dialog("porter")
    .node("door", { line: "Ask her.", enter: ({ player, npc }) => startConversation(player, npc, shop) })
    .start();
  const sphinx = dialog("sphinx")
    .node("ask", { line: "?", choices: [{ text: "!", if: riddle }] })
    .start();
  using game = await visit(0);
  startConversation(game.her, game.mira, porter);
  expect(talkOf(game.her)).toMatchObject({ dialog: "shop", line: "You have 0 coins." });
  const error = thrownBy(() => startConversation(game.her, game.mira, sphinx));
  expect(error.stack).toMatch(/no answer\n.*riddle[^]*The dialog "sphinx", node "ask", choice 0, if/);
  expect(talkOf(game.her)).toBeUndefined();
});

test("in a room each conversation is private, and only the room runs its actions", async () => {
  using room = await createTestRoom({ plugins, build: village });
  const [one, other] = join(room, 2);
  const overheard = heard(other.world, ConversationEndedEvent);
  creditWallet(room.characterOf(one), 5);
  await answer(room, press(one.world), 30);
  expect([talkOf(one.character)?.line, other.world.query(ConversationTrait).length]).toEqual([
    "You have 5 coins.",
    0,
  ]);
  const forged = sendCommand(other.world, npcs.commands.choose, {
    turn: talkOf(one.character)!.turn,
    choice: 0,
  });
  expect(await answer(room, forged, 30)).toEqual(refused("there is no conversation"));
  await answer(room, press(other.world), 30);
  expect(await answer(room, pick(one.world, one.character, 0), 30)).toEqual({ ok: true });
  expect([talkOf(one.character)!.node, talkOf(other.character)!.line, sales]).toEqual([
    "sold",
    "You have 0 coins.",
    1,
  ]);
  await answer(room, sendCommand(one.world, npcs.commands.leave, {}), 30);
  expect([talkOf(one.character), overheard, other.world.query(ConversationTrait).length]).toEqual([
    undefined,
    [],
    1,
  ]);
  expect([one.stats.replays, other.stats.replays]).toEqual([0, 0]);
});

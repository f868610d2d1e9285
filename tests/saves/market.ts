// A room whose three players and whose chest pass swords round on every tick. Run as a program, it saves
// without rest, and prints the turn of each write that its store acknowledges.
import { setTimeout as sleep } from "node:timers/promises";
import { ControlledTrait, definePlugin, defineTrait, randomInt } from "stepwell";
import { addItem, BagTrait, inventory, transferItem } from "stepwell/inventory";
import { type PostgresStore, postgresStore } from "stepwell/postgres";
import { fileStore } from "stepwell/room";
import type { SaveOptions, SaveStore } from "stepwell/saves";
import { z } from "zod";
import { enter, openRoom } from "./games.ts";

export const [PLAYERS, SWORDS, STALLS] = [["ann", "bea", "cat"], 12, 200];
export const TurnTrait = defineTrait("turn", { turn: 0 }, { serverOnly: true });
export const StallTrait = defineTrait("stall");

const turns = definePlugin({
  name: "turns",
  onCharacterSpawn: (_, her) => her.add(TurnTrait),
  save: {
    version: 1,
    schema: z.int(),
    read: ({ character }) => character.get(TurnTrait)!.turn,
    restore: ({ character }, turn) => character.set(TurnTrait, { turn }),
  },
});
const stalls = definePlugin({
  name: "stalls",
  save: { version: 1, scope: "world", entities: { with: StallTrait, traits: [TurnTrait, BagTrait] } },
});

export const storeAt = (place: string): SaveStore & Partial<PostgresStore> =>
  place.startsWith("postgres:") ? postgresStore({ connectionString: place }) : fileStore(place);

export async function openMarket(store: SaveStore, save: SaveOptions = {}) {
  const room = await openRoom(store, {
    plugins: [inventory(), turns, stalls],
    build() {},
    save: { takeoverSeconds: 0, ...save },
  });
  for (const name of PLAYERS) await enter(room, name);
  if (!room.world.queryFirst(StallTrait)) {
    addItem(room.world.spawn(StallTrait, TurnTrait, BagTrait), "sword", SWORDS);
    for (let count = 1; count < STALLS; count++) room.world.spawn(StallTrait, TurnTrait);
  }
  return room;
}

if (import.meta.main) {
  const turnAt = new Map<number, number>();
  const room = await openMarket(storeAt(process.argv[2]), {
    onSaved: ({ tick }) => console.log(turnAt.get(tick) ?? ""),
  });
  const { world } = room;
  const bags = [...world.query(BagTrait)];
  const anyBag = () => bags[randomInt(world, 0, bags.length - 1)];
  for (; process.connected; await sleep(1)) {
    transferItem(anyBag(), anyBag(), "sword");
    world.query(TurnTrait).updateEach(([each]) => each.turn++);
    turnAt.set(world.tick + 1, world.queryFirst(TurnTrait, ControlledTrait)!.get(TurnTrait)!.turn);
    try {
      room.step();
    } catch (error) {
      if ((error as { code?: string }).code !== "save-failed") throw error;
      console.log("failed");
    }
    void room.saves.save();
  }
}

// Plays for `stepwell simulate` and the tests: she stands by the lamp, fights what she sees, and wears what she finds.
import { type Entity, findNearest, sendInput, TransformTrait } from "stepwell";
import { abilities, checkCast, findTargets } from "stepwell/abilities";
import { HealthTrait } from "stepwell/behaviours";
import { BagTrait, countItem, EquipmentTrait, inventory, readItem } from "stepwell/inventory";
import { readRound, rounds } from "stepwell/rounds";
import type { Bot } from "stepwell/testing";
import { secondsUntilReady, weapons } from "stepwell/weapons";
import { mango } from "./items/treasure.ts";
import { everyShade } from "./monsters/shades.plugin.ts";

const TICKS_A_THOUGHT = 6;

/** Steers her straight at a point, and says whether she is there. */
export function steer(character: Entity, x: number, z: number): boolean {
  const { position } = character.get(TransformTrait)!;
  const [across, along] = [x - position.x, z - position.z];
  const isThere = across * across + along * along < 0.25;
  sendInput(character, { move: isThere ? [0, 0] : [across, along] });
  return isThere;
}

function fight({ world, character, send }: Bot): void {
  const [target] = findTargets(character, 18);
  if (!target) return;
  if (secondsUntilReady(character, "chakram") === 0)
    void send(weapons.commands.fire, { weapon: "chakram", target });

  const isCrowded = findNearest(world, everyShade, character.get(TransformTrait)!.position, { range: 3 });
  const spells = isCrowded ? ["frost-nova", "moonbeam"] : ["moonbeam"];
  const ability = spells.find((spell) => checkCast(character, spell, { target }).ok);
  if (ability) void send(abilities.commands.cast, { ability, target });
}

function rummage({ character, send }: Bot): void {
  if (character.get(HealthTrait)!.current < 50 && countItem(character, mango) > 0) {
    void send(inventory.commands.use, { item: mango });
  }
  const taken = character.get(EquipmentTrait)?.worn.map(({ slot }) => slot) ?? [];
  for (const { item } of character.get(BagTrait)!.stacks) {
    const slot = readItem(item)?.equip?.slot;
    if (slot && !taken.includes(slot)) void send(inventory.commands.equip, { item });
  }
}

export default function play(bot: Bot): void {
  if (bot.world.tick % TICKS_A_THOUGHT !== 0) return;
  if (readRound(bot.world).state === "ready") void bot.send(rounds.commands.start, {});
  steer(bot.character, 0, 1.5);
  fight(bot);
  rummage(bot);
}

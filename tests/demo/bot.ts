// A player of the demo with no screen. She uses only what a page can send: inputs and commands.
import { type Entity, findNearest, sendCommand, sendInput, TransformTrait, type World } from "stepwell";
import { abilities, checkCast, findTargets } from "stepwell/abilities";
import { HealthTrait } from "stepwell/behaviours";
import { BagTrait, countItem, EquipmentTrait, inventory, readItem } from "stepwell/inventory";
import { secondsUntilReady, weapons } from "stepwell/weapons";
import { everyShade } from "../../web-demo/src/monsters/shades.plugin.ts";

export const placeOf = (entity: Entity) => entity.get(TransformTrait)!.position;

/** Steers her straight at a point, and says whether she is there. */
export function steer(her: Entity, x: number, z: number): boolean {
  const [across, along] = [x - placeOf(her).x, z - placeOf(her).z];
  const gap = Math.hypot(across, along);
  sendInput(her, { move: gap < 0.4 ? [0, 0] : [across / gap, along / gap] });
  return gap < 0.4;
}

/** Call it ten times a second. She stands by the lamp, fights what she sees, and wears what she finds. */
export function defend(world: World, her: Entity): void {
  steer(her, 0, 1.5);
  const [target] = findTargets(her, 22);
  if (target && secondsUntilReady(her) === 0) void sendCommand(world, weapons.commands.fire, { target });

  const isCrowded = findNearest(world, everyShade, placeOf(her), { range: 4 });
  const spells = isCrowded ? ["frost-nova", "arcane-bolt"] : ["arcane-bolt"];
  const ability = target && spells.find((spell) => checkCast(her, spell, { target }).ok);
  if (ability) void sendCommand(world, abilities.commands.cast, { ability, target });

  if (her.get(HealthTrait)!.current < 50 && countItem(her, "mango") > 0) {
    void sendCommand(world, inventory.commands.use, { item: "mango" });
  }
  const taken = her.get(EquipmentTrait)?.worn.map(({ slot }) => slot) ?? [];
  for (const { item } of her.get(BagTrait)!.stacks) {
    const slot = readItem(item)?.equip?.slot;
    if (slot && !taken.includes(slot)) void sendCommand(world, inventory.commands.equip, { item });
  }
}

import { behaviours } from "stepwell/behaviours";
import { characters } from "stepwell/characters";
import { inventory } from "stepwell/inventory";
import { npcs } from "stepwell/npcs";
import { flowerBed } from "./behaviours/flowerBed.plugin.tsx";
import { staff } from "./gear/staff.plugin.tsx";
import { journal } from "./hud/journal.plugin.tsx";
import { slimes } from "./monsters/slimes.plugin.tsx";
import { remedy } from "./quests/remedy.plugin.ts";

export const plugins = [
  characters(),
  behaviours(),
  inventory({ slots: 12 }),
  npcs(),
  flowerBed,
  slimes,
  staff,
  remedy,
  journal,
];

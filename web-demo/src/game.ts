import { abilities } from "stepwell/abilities";
import { behaviours } from "stepwell/behaviours";
import { characters } from "stepwell/characters";
import { cooldowns } from "stepwell/cooldowns";
import { inventory } from "stepwell/inventory";
import { npcs } from "stepwell/npcs";
import { resources } from "stepwell/resources";
import { rounds } from "stepwell/rounds";
import { stats } from "stepwell/stats";
import { tracks } from "stepwell/tracks";
import { weapons } from "stepwell/weapons";
import { carpet } from "./behaviours/carpet.plugin.ts";
import { dash } from "./behaviours/dash.plugin.ts";
import { lift } from "./behaviours/lift.plugin.ts";
import { keeper } from "./classes/keeper.plugin.ts";
import { mage } from "./classes/mage.plugin.tsx";
import { shades } from "./monsters/shades.plugin.ts";
import { levels } from "./rounds/nights.ts";
import { siege } from "./rounds/siege.plugin.ts";
import { arsenal } from "./weapons/arsenal.plugin.tsx";

/** The one list, which the room and every page compose alike. */
export const plugins = [
  characters({ speed: 6, jumpSpeed: 8.5 }),
  behaviours(),
  cooldowns(),
  stats(),
  resources(),
  weapons(),
  abilities({ globalCooldownSeconds: 0.4, views: { targetFrame: false } }),
  inventory({ slots: 10, views: false }),
  npcs(),
  tracks(),
  rounds({ levels, loseWhenAllDown: true, views: false }),
  mage,
  arsenal,
  keeper,
  dash,
  lift,
  carpet,
  shades,
  siege,
];

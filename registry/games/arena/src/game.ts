import { behaviours } from "stepwell/behaviours";
import { characters } from "stepwell/characters";
import { rounds } from "stepwell/rounds";
import { weapons } from "stepwell/weapons";
import { blaster } from "./gear/blaster.plugin.tsx";
import { vitals } from "./hud/vitals.plugin.tsx";
import { drones } from "./monsters/drones.plugin.tsx";

export const plugins = [
  characters({ speed: 6.5 }),
  behaviours(),
  weapons(),
  rounds({ target: 30, loseWhenAllDown: true }),
  blaster,
  drones,
  vitals,
];

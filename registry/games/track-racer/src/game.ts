import { characters } from "stepwell/characters";
import { rounds } from "stepwell/rounds";
import { tracks } from "stepwell/tracks";
import { dashboard } from "./hud/dashboard.plugin.tsx";
import { race } from "./rules/race.plugin.ts";
import { karts } from "./vehicles/karts.plugin.tsx";

export const plugins = [
  characters(),
  tracks(),
  rounds({ seconds: 55, timeUp: "lose" }),
  karts,
  race,
  dashboard,
];

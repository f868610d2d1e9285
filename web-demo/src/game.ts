import { behaviours } from "stepwell/behaviours";
import { characters } from "stepwell/characters";
import { dash } from "./abilities/dash.plugin.ts";
import { ducklings } from "./behaviours/ducklings.plugin.ts";
import { lifts } from "./behaviours/lifts.plugin.ts";

/** The one list, which the room and every page compose alike. */
export const plugins = [characters({ speed: 6 }), behaviours(), dash, ducklings, lifts];

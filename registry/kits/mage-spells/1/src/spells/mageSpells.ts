import { arcaneBolt } from "./arcaneBolt.plugin.tsx";
import { frostNova } from "./frostNova.plugin.tsx";
import { mana } from "./mana.plugin.ts";
import { moonbeam } from "./moonbeam.plugin.tsx";

/** Every player has each spell that is listed, in this order. */
export const mageSpells = [mana, arcaneBolt, frostNova, moonbeam];

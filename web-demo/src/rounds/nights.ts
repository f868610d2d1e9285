// The three levels. A night is won by clearing its waves, and a wave may leave a gift by the lamp.
import { defineLevels } from "stepwell/rounds";
import { beads, crown, feather, moonstone, ring, trident } from "../items/treasure.ts";
import type { Kind } from "../monsters/shades.plugin.ts";

interface Wave {
  /** For one keeper. Each other keeper brings half as many again. */
  readonly shades: Partial<Record<Kind, number>>;
  readonly gift?: string;
}

export type NightName = "dusk" | "moonrise" | "eclipse";

export const NIGHTS: Record<NightName, { title: string; waves: Wave[] }> = {
  dusk: {
    title: "Dusk",
    waves: [
      { shades: { wisp: 10 }, gift: ring },
      { shades: { wisp: 16, ghoul: 2 } },
      { shades: { wisp: 24, ghoul: 5 }, gift: beads },
    ],
  },
  moonrise: {
    title: "Moonrise",
    waves: [
      { shades: { wisp: 30, ghoul: 4 }, gift: feather },
      { shades: { wisp: 10, ghoul: 14 } },
      { shades: { wisp: 60 }, gift: moonstone },
      { shades: { asura: 1, wisp: 30, ghoul: 8 }, gift: trident },
    ],
  },
  eclipse: {
    title: "Eclipse",
    waves: [
      { shades: { wisp: 50, ghoul: 10 } },
      { shades: { asura: 2, ghoul: 14 } },
      { shades: { wisp: 120 } },
      { shades: { asura: 1, wisp: 40, ghoul: 24 } },
      { shades: { asura: 3, wisp: 90, ghoul: 16 }, gift: crown },
    ],
  },
};

export const levels = defineLevels(
  Object.entries(NIGHTS).map(([name, { waves }]) => ({ name, target: waves.length })),
);

// A row of buttons for whichever spells she has, on the keys 1 to 9.
import type { CSSProperties, ReactNode } from "react";
import { definePlugin } from "stepwell";
import { AbilityBar } from "stepwell/abilities";

const STROKES: CSSProperties = {
  display: "block",
  width: 32,
  fill: "none",
  stroke: "currentColor",
  strokeWidth: 1.8,
  strokeLinecap: "round",
  strokeLinejoin: "round",
  filter: "drop-shadow(0 0 4px)",
};

const icons: Record<string, ReactNode> = {};

/** Gives a spell an icon in place of its initials: an SVG path, stroked in a square of 24. */
export function defineSpellIcon(ability: string, { color, path }: { color: string; path: string }): void {
  icons[ability] = (
    <svg style={STROKES} viewBox="0 0 24 24" color={color} aria-hidden>
      <path d={path} />
    </svg>
  );
}

export const spellBar = definePlugin({
  name: "spell-bar",
  description: "Shows her spells, with their keys and cooldowns.",
  requires: ["abilities"],
  component: ({ children }) => (
    <>
      {children}
      <AbilityBar icons={icons} />
    </>
  ),
});

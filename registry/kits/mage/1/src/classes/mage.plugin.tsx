// A class is a list: its spells, and how its player sees them.
import { definePlugin } from "stepwell";
import { Hud } from "stepwell/react";
import { ResourceBar } from "stepwell/resources";
import { defineSpellIcon, spellBar } from "../hud/spellBar.plugin.tsx";
import { mageSpells } from "../spells/mageSpells.ts";
import { ManaTrait } from "../spells/mana.plugin.ts";

defineSpellIcon("arcane-bolt", {
  color: "#ff9bec",
  path: "M15 3l1.7 4.3L21 9l-4.3 1.7L15 15l-1.7-4.3L9 9l4.3-1.7zM3 21l7-7M3 15l3-3M9 21l3-3",
});
defineSpellIcon("frost-nova", {
  color: "#8fe3ff",
  path: "M12 2v20M3.3 7l17.4 10M3.3 17L20.7 7M9 3.5l3 3 3-3M9 20.5l3-3 3 3M3 10.5l4.2-1.2L6.2 5M21 13.5l-4.2 1.2 1 4.3",
});
defineSpellIcon("moonbeam", {
  color: "#fff0b0",
  path: "M11 3a9 9 0 1 0 10 11A7.5 7.5 0 0 1 11 3zM18 3v5M15.5 5.5h5",
});

const mageHud = definePlugin({
  name: "mage-hud",
  description: "Shows her mana.",
  requires: ["mana"],
  component: ({ children }) => (
    <>
      {children}
      <Hud area="top-left">
        <ResourceBar resource={ManaTrait} />
      </Hud>
    </>
  ),
});

export const mage = [mageSpells, spellBar, mageHud];

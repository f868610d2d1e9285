import type { ReactNode } from "react";
import { definePlugin } from "stepwell";
import { HealthBar, useWallet } from "stepwell/behaviours";
import { useItemCount } from "stepwell/inventory";
import { Hud, TouchControls, useCharacter, useTrait } from "stepwell/react";
import { MOONFLOWER } from "../items/remedies.ts";
import { FLOWERS_WANTED, RemedyTrait } from "../quests/remedy.plugin.ts";

function Journal({ children }: { children?: ReactNode }) {
  const stage = useTrait(useCharacter(), RemedyTrait, (quest) => quest.stage) ?? "new";
  const [flowers, coins] = [useItemCount(MOONFLOWER), useWallet()];
  const tasks = {
    new: "Talk to the herbalist",
    taken:
      flowers < FLOWERS_WANTED ? `Moonflowers: ${flowers} of ${FLOWERS_WANTED}` : "Return to the herbalist",
    done: `The village is cured. You have ${coins} coins`,
  };
  return (
    <>
      {children}
      <Hud area="top-left">
        <div className="stepwell-panel card">
          <strong>{tasks[stage]}</strong>
          <HealthBar />
          <small className="keys">WASD to move, E to talk, F to swing, I for the bag</small>
        </div>
      </Hud>
      <Hud area="over">
        <TouchControls
          buttons={[
            { key: "KeyF", label: "Swing" },
            { key: "Space", label: "Jump" },
          ]}
        />
      </Hud>
    </>
  );
}

export const journal = definePlugin({
  name: "journal",
  description: "Shows a player her next task and her health.",
  requires: ["remedy"],
  component: Journal,
});

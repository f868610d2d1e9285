import { Interact } from "stepwell/behaviours";
import { dialog, Npc, routines } from "stepwell/npcs";
import { Look } from "stepwell/react";
import { Figure } from "../looks/figure.tsx";
import { FLOWERS_WANTED, handIn, hasFlowers, RemedyTrait, stageOf } from "../quests/remedy.plugin.ts";

const talk = dialog("herbalist", { speaker: "Herbalist" })
  .node("greet", {
    line: ({ player }) =>
      stageOf(player) === "done"
        ? "The fever has broken, thanks to you."
        : `Half the village has a fever. I need ${FLOWERS_WANTED} moonflowers from the glade.`,
    choices: [
      {
        text: "I will fetch them.",
        if: ({ player }) => stageOf(player) === "new",
        do: ({ player }) => player.set(RemedyTrait, { stage: "taken" }),
        to: "warn",
      },
      {
        text: "Here they are.",
        if: ({ player }) => stageOf(player) === "taken" && hasFlowers(player),
        do: ({ player }) => handIn(player),
        to: "thank",
      },
      { text: "Goodbye." },
    ],
  })
  .node("warn", { line: "Follow the path north, and mind the slimes.", seconds: 3 })
  .node("thank", { line: "Just in time. Take these coins, and a tonic for the road.", seconds: 3 })
  .start("greet");

const day = routines("herbalist")
  .routine("pace", [{ wait: 5 }, { walk: [-4, 0, 0] }, { wait: 3 }, { walk: [-2.5, 0, -2] }])
  .routine("hail", [{ face: "player" }, { say: "Over here, traveller!" }])
  .on("approach", "hail", { radius: 5 })
  .start("pace");

export function Herbalist() {
  return (
    <Npc name="herbalist" position={[-2.5, 0, -2]} speed={1.5} dialog={talk} routines={day}>
      <Interact prompt="Talk" reach={2.5} />
      <Look>
        <Figure color="#7d5bb5">
          <mesh position-y={1.88} castShadow>
            <coneGeometry args={[0.55, 0.5, 10]} />
            <meshStandardMaterial color="#e3c06b" flatShading />
          </mesh>
        </Figure>
      </Look>
    </Npc>
  );
}

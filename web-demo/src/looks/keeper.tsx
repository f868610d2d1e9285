import { useFrame } from "@react-three/fiber";
import { TransformTrait } from "stepwell";
import { DownedTrait } from "stepwell/behaviours";
import { useCharacter, useEntity, useHas, useTrait } from "stepwell/react";
import { TrackMoverTrait } from "stepwell/tracks";
import { DashTrait } from "../behaviours/dash.plugin.ts";
import { KeeperTrait } from "../classes/keeper.plugin.ts";
import { rug } from "../maps/flight.tsx";
import { useSparks } from "../spells/sparks.ts";
import { Figure } from "./figure.tsx";
import { cloth } from "./materials.ts";
import { palette } from "./palette.ts";

export const colourOf = (seat = 0) => palette.keepers[seat % palette.keepers.length];

/** A player's character: in her seat's colour, flat out when she is down, and on the carpet when she rides. */
export function Keeper() {
  const character = useEntity();
  const isMine = useCharacter() === character;
  const colour = useTrait(character, KeeperTrait, ({ seat }) => colourOf(seat)) ?? colourOf();
  const dashing = useTrait(character, DashTrait, ({ ticksLeft }) => ticksLeft > 0);
  const down = useHas(character, DownedTrait);
  const riding = useHas(character, TrackMoverTrait);
  const trail = useSparks(palette.gold);

  useFrame(() => {
    const at = (dashing || riding) && character.get(TransformTrait)?.position;
    if (at) trail.burst({ ...at, y: at.y + (riding ? 0 : 0.8) }, 2, 1.5);
  });

  return (
    <group name={isMine ? "me" : "other"}>
      <Figure robe={colour} turban={palette.trim} lean={down ? 1.45 : dashing ? 0.5 : 0} still={riding} />
      {riding && <mesh geometry={rug} material={cloth} castShadow />}
    </group>
  );
}

import { CharacterSpawn, Entity, FollowCamera } from "stepwell/react";
import { FlowerBed, LootLooks } from "../behaviours/flowerBed.plugin.tsx";
import { Staff } from "../gear/staff.plugin.tsx";
import { Figure } from "../looks/figure.tsx";
import { Sky } from "../looks/sky.tsx";
import { Valley } from "../maps/valley.tsx";
import { Slime } from "../monsters/slimes.plugin.tsx";
import { Herbalist } from "../npcs/herbalist.tsx";

export { plugins } from "../game.ts";

export function Village() {
  return (
    <>
      <Sky color="#bfe0f2" sun="#fff0d2" reach={36} />
      <Valley />
      <Herbalist />
      {[-4, 0, 4].map((x) => (
        <Entity key={x} position={[x, 0, -25 + Math.abs(x)]}>
          <FlowerBed />
        </Entity>
      ))}
      <LootLooks />
      <Slime position={[-2.5, 0, -23]} />
      <Slime position={[3, 0, -24]} />
      <CharacterSpawn position={[0, 0, 4]}>
        <Figure>
          <Staff />
        </Figure>
      </CharacterSpawn>
      <CharacterSpawn position={[-1.5, 0, 4.5]} />
      <FollowCamera distance={9} pitch={-0.38} />
    </>
  );
}

import { CharacterSpawn, FollowCamera } from "stepwell/react";
import { Blaster } from "../gear/blaster.plugin.tsx";
import { Figure } from "../looks/figure.tsx";
import { Sky } from "../looks/sky.tsx";
import { Pit } from "../maps/pit.tsx";
import { Drones } from "../monsters/drones.plugin.tsx";

export { plugins } from "../game.ts";

export function Arena() {
  return (
    <>
      <Sky color="#141824" sun="#ffe9f2" reach={26} />
      <Pit />
      <Drones />
      <CharacterSpawn position={[0, 0, 0]} team="players">
        <Figure>
          <Blaster />
        </Figure>
      </CharacterSpawn>
      <CharacterSpawn position={[-2, 0, 0]} team="players" />
      {/* It looks at a point above the walls, so that none comes between. */}
      <FollowCamera height={2.5} distance={19} pitch={-0.95} aim="pointer" controls={false} />
    </>
  );
}

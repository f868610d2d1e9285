import { CanvasViews, CharacterSpawn, Look } from "stepwell/react";
import { Track } from "stepwell/tracks";
import { Sky } from "../looks/sky.tsx";
import { POINTS, WIDTH } from "../maps/course.ts";
import { Scenery } from "../maps/scenery.tsx";
import { Kart } from "../vehicles/karts.plugin.tsx";

export { plugins } from "../game.ts";

export function Circuit() {
  return (
    <>
      <Sky color="#ffd3a8" sun="#fff2dc" reach={100} />
      <Track name="track" points={POINTS} width={WIDTH} closed>
        <Look>
          <Scenery />
        </Look>
        <CharacterSpawn position={POINTS[0]}>
          <Kart />
        </CharacterSpawn>
      </Track>
      <CanvasViews />
    </>
  );
}

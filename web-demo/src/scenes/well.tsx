// The room mounts this very scene, with nothing to draw on.
import { CharacterSpawn, Entity } from "stepwell/react";
import { Keeper } from "../looks/keeper.tsx";
import { Crate, Deck, Lamp, PalaceLift } from "../maps/fixtures.tsx";
import { Flight } from "../maps/flight.tsx";
import { blocks, spread } from "../maps/layout.ts";
import { Mira } from "../npcs/mira.tsx";

export { plugins } from "../game.ts";

const parts = blocks.map(({ position, size }) => ({ position, shape: { kind: "box", size } as const }));
const outfit = { stamina: 120, items: { mango: 2 } };

export function Well() {
  return (
    <>
      <Entity name="well" collider={{ shape: { kind: "compound", parts } }} />
      <Deck />
      <Lamp />
      <PalaceLift />
      <Flight />
      <Mira />
      {spread(3, 1.2).map((x) => (
        <Crate key={x} position={[x - 9, 0.5, 18]} />
      ))}
      <Crate position={[-9.6, 1.5, 18]} />
      <CharacterSpawn position={[0, 0, 16]} {...outfit}>
        <Keeper />
      </CharacterSpawn>
      <CharacterSpawn position={[-2, 0, 16.6]} {...outfit} />
    </>
  );
}

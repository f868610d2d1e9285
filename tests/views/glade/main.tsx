import { Canvas, type RootState } from "@react-three/fiber";
import { StrictMode, useEffect } from "react";
import { createRoot } from "react-dom/client";
import * as stepwell from "stepwell";
import * as abilities from "stepwell/abilities";
import * as behaviours from "stepwell/behaviours";
import { Devtools } from "stepwell/devtools";
import * as npcs from "stepwell/npcs";
import {
  CharacterSpawn,
  EntityView,
  FollowCamera,
  Game,
  Hud,
  Label,
  TouchControls,
  useQuery,
  useWorld,
} from "stepwell/react";
import { ResourceBar } from "stepwell/resources";
import * as rounds from "stepwell/rounds";
import * as tracks from "stepwell/tracks";
import { FireControl, fireWeapon, ShotLooks } from "stepwell/weapons";
import { build, KIT, ManaTrait, named, plugins } from "./game.ts";

const { AbilityBar, SpellLook } = abilities;
const { HealthBar, HealthTrait } = behaviours;
const library = {
  ...stepwell,
  ...abilities,
  ...behaviours,
  ...npcs,
  ...rounds,
  ...tracks,
  fireWeapon,
  named,
};

declare global {
  /** What a test drives the page with. */
  var glade: typeof library & { world: stepwell.World; canvas: RootState["get"] };
}
globalThis.glade = library as typeof glade;

const query = new URLSearchParams(location.search);
document.body.className = query.get("class") ?? "";

function Scene() {
  const world = useWorld();
  useEffect(() => void Object.assign(glade, { world }), [world]);
  return (
    <>
      <color attach="background" args={["#a9cfe8"]} />
      <hemisphereLight args={["white", "#556", 2.6]} />
      <mesh rotation-x={-Math.PI / 2}>
        <planeGeometry args={[40, 40]} />
        <meshBasicMaterial color="#5f8a55" />
      </mesh>
      <mesh position={[6, 1, -8]}>
        <boxGeometry args={[3, 2, 1]} />
        <meshLambertMaterial color="#a79d8c" />
      </mesh>
      <CharacterSpawn {...KIT}>
        <Figure color="#4a67c9" />
      </CharacterSpawn>
      {useQuery(npcs.DialogTrait).map((npc) => (
        <EntityView key={npc.id} entity={npc}>
          <Figure color="#c9854a" />
        </EntityView>
      ))}
      {useQuery(HealthTrait, stepwell.NameTrait).map((wolf) => (
        <EntityView key={wolf.id} entity={wolf}>
          <mesh>
            <icosahedronGeometry args={[0.5]} />
            <meshLambertMaterial color="#77727c" />
          </mesh>
          <Label>
            <HealthBar />
          </Label>
        </EntityView>
      ))}
      {useQuery(tracks.TrackTrait).map((track) => (
        <tracks.TrackLook key={track.id} track={track} />
      ))}
      <FollowCamera />
    </>
  );
}

function Figure({ color }: { color: string }) {
  return (
    <mesh position-y={0.9}>
      <capsuleGeometry args={[0.35, 1.1]} />
      <meshLambertMaterial color={color} />
    </mesh>
  );
}

createRoot(document.querySelector("#game")!).render(
  <StrictMode>
    <Game plugins={plugins} build={build} room={query.get("room") ?? undefined}>
      <Canvas
        gl={{ antialias: false }}
        dpr={Number(query.get("dpr") ?? 0.25)}
        camera={{ fov: 55 }}
        onCreated={({ get }) => Object.assign(glade, { canvas: get })}
      >
        <Scene />
      </Canvas>
      <Hud>
        <HealthBar />
        <ResourceBar resource={ManaTrait} />
      </Hud>
      <TouchControls />
      <Devtools />
      <AbilityBar />
      <FireControl aim="pointer" mouse={false} />
      <ShotLooks />
      <SpellLook ability="frost-nova" color="#8fdcff" />
      <SpellLook ability="arcane-bolt" color="#c58bff">
        <mesh name="dart">
          <octahedronGeometry args={[0.3]} />
        </mesh>
      </SpellLook>
    </Game>
  </StrictMode>,
);

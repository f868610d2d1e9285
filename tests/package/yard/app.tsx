import { Canvas, useThree } from "@react-three/fiber";
import { Profiler, useLayoutEffect } from "react";
import { HealthTrait } from "stepwell/behaviours";
import {
  FollowCamera,
  type FollowCameraProps,
  Game,
  TouchControls,
  useAim,
  useCharacter,
  useTrait,
  useWorld,
} from "stepwell/react";
import { plugins } from "./game.ts";
import { probe } from "./probe.ts";
import { Yard } from "./scene.tsx";

export interface AppProps {
  readonly room?: string;
  readonly camera?: FollowCameraProps;
  /** Mounts no canvas. */
  readonly blind?: boolean;
}

function Hud() {
  const [world, aim] = [useWorld(), useAim()];
  useLayoutEffect(() => probe.enter(world, aim), [world, aim]);
  return (
    <aside>
      <input /> <b>{useTrait(useCharacter(), HealthTrait, ({ current }) => current)}</b>
    </aside>
  );
}

function Film() {
  const scene = useThree((state) => state.scene);
  useLayoutEffect(() => probe.film(scene), [scene]);
  return null;
}

export function App({ room, camera, blind }: AppProps) {
  return (
    <Game plugins={[...plugins]} room={room} save={false} loading={<i>loading</i>}>
      <Profiler id="hud" onRender={probe.countRender}>
        <Hud />
      </Profiler>
      {!blind && (
        <Canvas gl={{ antialias: false }} dpr={0.25}>
          <Profiler id="scene" onRender={probe.countRender}>
            <Yard />
          </Profiler>
          <FollowCamera {...camera} />
          <Film />
        </Canvas>
      )}
      <TouchControls
        buttons={[
          { key: "Space", label: "Jump" },
          { key: "KeyF", label: "Swing" },
        ]}
      />
    </Game>
  );
}

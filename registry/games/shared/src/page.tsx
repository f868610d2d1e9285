import { Canvas } from "@react-three/fiber";
import type { ReactNode } from "react";
import { Devtools } from "stepwell/devtools";
import { Game } from "stepwell/react";
import { indexedDbStore } from "stepwell/saves";
import { plugins } from "./game.ts";
import "./style.css";

/** `stepwell room` sets it. With none, the game is played alone. */
const room: string | undefined = import.meta.env.VITE_ROOM_URL || undefined;
const store = indexedDbStore({ name: "__name__" });

/** With `saved`, a game that is played alone keeps her progress in the browser. */
export function Page({ saved, children }: { saved?: boolean; children: ReactNode }) {
  return (
    <Game
      plugins={plugins}
      room={room}
      save={saved ? { store } : false}
      loading={<p className="notice">Loading…</p>}
      renderError={(error) => (
        <p className="notice" role="alert">
          {error.message}
        </p>
      )}
    >
      <Canvas shadows="percentage" camera={{ fov: 55, far: 500 }}>
        {children}
      </Canvas>
      <Devtools />
    </Game>
  );
}

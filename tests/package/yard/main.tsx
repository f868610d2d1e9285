import { StrictMode } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import * as stepwell from "stepwell";
import { dealDamage } from "stepwell/behaviours";
import { returnToSpawn } from "stepwell/characters";
import { App, type AppProps } from "./app.tsx";
import { probe } from "./probe.ts";

/** Mounts a game, and gives what unmounts it. */
function mount(props: AppProps = {}): () => void {
  const element = document.body.appendChild(document.createElement("main"));
  const root = createRoot(element);
  flushSync(() =>
    root.render(
      <StrictMode>
        <App {...props} />
      </StrictMode>,
    ),
  );
  return () => {
    root.unmount();
    element.remove();
  };
}

const yard = { mount, probe, engine: { ...stepwell, dealDamage, returnToSpawn } };
Object.assign(window, { yard });

export type YardGlobal = typeof yard;

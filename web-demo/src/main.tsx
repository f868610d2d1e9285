import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./app.tsx";
import { claimSecret } from "./player.ts";

const address = new URLSearchParams(location.search);
/** Static files have no room behind them, and `?solo` does without one. */
const isSolo = import.meta.env.PROD || address.has("solo");
const seat = isSolo ? undefined : { room: "/room", credentials: await claimSecret() };

createRoot(document.getElementById("root")!).render(
  <StrictMode>
    <App seat={seat} plain={address.has("plain")} />
  </StrictMode>,
);

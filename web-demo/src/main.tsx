import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./app.tsx";
import { claimSecret } from "./player.ts";

const address = new URLSearchParams(location.search);
/** `stepwell room` says where it is. Static files have no room, and `?solo` does without one. */
const room: string | undefined = address.has("solo") ? undefined : import.meta.env.VITE_ROOM_URL;
const seat = room ? { room, credentials: await claimSecret() } : undefined;

createRoot(document.getElementById("root")!).render(
  <StrictMode>
    <App seat={seat} plain={address.has("plain")} />
  </StrictMode>,
);

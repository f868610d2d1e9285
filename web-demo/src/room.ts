// What only the room knows. `stepwell room` passes it to `serveRoom`.
import { hash } from "node:crypto";
import type { ServeOptions } from "stepwell/room";

export default {
  maxPlayers: 4,
  graceSeconds: 5,
  // Only a player with an id is saved. Others can see it, so it is not her secret itself.
  authenticate: (secret) => (secret ? hash("sha256", secret) : undefined),
} satisfies ServeOptions;

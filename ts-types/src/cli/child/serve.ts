// Serves a scene's room until a signal comes, or the process that asked for it closes its stdin.
import { join } from "node:path";
import { StepwellError } from "../../errors.ts";
import { serveRoom } from "../../room/serve.ts";
import { ROOM_PORT } from "../scenes.ts";
import { type Load, loadRoomOptions, loadSceneFile } from "./load.ts";
import { beat } from "./pulse.ts";
import { recordInto } from "./recording-file.ts";

export interface ServeRequest {
  readonly scene: string;
  /** A folder. */
  readonly record?: string;
  /** Each that is given overrides the game's own. */
  readonly options: { readonly port?: number; readonly host?: string; readonly seed?: number };
}

export default async function serve(load: Load, { scene, record: folder, options }: ServeRequest) {
  const record = (roomId: string) =>
    recordInto(
      join(
        folder!,
        `${[new Date().toISOString().replaceAll(":", "-"), roomId].filter(Boolean).join("-")}.rec`,
      ),
    );
  const settings = {
    port: ROOM_PORT,
    explain: process.env.NODE_ENV !== "production",
    ...(await loadSceneFile(load, scene)),
    ...(await loadRoomOptions(load)),
    ...options,
  };
  const server = await serveRoom(folder ? { ...settings, record } : settings).catch(
    (error: NodeJS.ErrnoException) => {
      if (error.syscall !== "listen") throw error;
      throw new StepwellError("cannot-listen", `${error.message}: choose another --port or --host`);
    },
  );
  setInterval(beat, 100);
  // The host hears each signal first, and sets the exit code if a save fails. A game may have left timers running.
  const close = () => void server.close().then(() => setImmediate(() => process.exit()));
  process.on("SIGINT", close).on("SIGTERM", close);
  process.stdin.on("end", () => process.emit("SIGTERM", "SIGTERM")).resume();
  return { url: server.url, port: server.port };
}

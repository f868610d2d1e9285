// A host as a program, whose store is slow and which saves only when it must.
import { setTimeout as sleep } from "node:timers/promises";
import { serveColyseus } from "stepwell/colyseus";
import { fileStore, serveRoom } from "stepwell/room";
import type { SaveStore } from "stepwell/saves";
import { mint } from "../cluster/game.ts";

const [host, folder, manner] = process.argv.slice(2);
const files = fileStore(folder);
let isHeld = false;
const store: SaveStore = {
  read: (keys) => files.read(keys),
  async write(changes) {
    while (isHeld) await sleep(10);
    return files.write(changes);
  },
};

const server = await (host === "serveRoom" ? serveRoom : serveColyseus)({
  plugins: [mint],
  authenticate: (name) => name,
  save: { store, everySeconds: 3600 },
  helloSeconds: 60,
  log: "info",
});
if (manner === "own-listener") process.once("SIGTERM", () => void server.close().then(() => process.exit(7)));
process.on("message", (order) => process.send!((isHeld = order === "hold")));
process.on("disconnect", () => process.exit(1));
process.send!(server.url);

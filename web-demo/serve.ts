// Serves the game and its room, both on loopback. Each edit to the rules restarts the room and reloads the pages.
import { hash } from "node:crypto";
import react from "@vitejs/plugin-react";
import { serveRoom } from "stepwell/room";
import { createServer, runnerImport } from "vite";
import type * as Scene from "./src/scenes/well.tsx";

const root = import.meta.dirname;
const SCENE = `${root}/src/scenes/well.tsx`;

async function openRoom(port: number, saves: string) {
  // Node compiles no JSX, so Vite does. The package stays Node's own, the one that `serveRoom` came from.
  const { module, dependencies } = await runnerImport<typeof Scene>(SCENE, {
    root,
    environments: { inline: { resolve: { external: ["stepwell"] } } },
  });
  const server = await serveRoom({
    scene: module,
    port,
    maxPlayers: 4,
    graceSeconds: 5,
    // Other players can see her id, so it is not the secret itself.
    authenticate: (secret) => secret && hash("sha256", secret),
  });
  return { server, files: new Set([...dependencies, SCENE]) };
}

export async function serveDemo({ port, saves = `${root}/.saves` }: { port?: number; saves?: string } = {}) {
  let room = await openRoom(0, saves);
  let restarting = Promise.resolve();
  const restart = async () => {
    await room.server.close();
    room = await openRoom(room.server.port, saves);
    vite.ws.send({ type: "full-reload" });
  };
  const vite = await createServer({
    root,
    configFile: false,
    plugins: [react()],
    server: { port, proxy: { "/room": { target: room.server.url, ws: true, rewrite: () => "/" } } },
  });
  vite.watcher.on("change", (file) => {
    if (room.files.has(file)) restarting = restarting.then(restart).catch(console.error);
  });
  await vite.listen();
  return {
    url: vite.resolvedUrls!.local[0],
    restart,
    async [Symbol.asyncDispose]() {
      await room.server.close();
      await vite.close();
    },
  };
}

if (import.meta.main) console.log(`Open ${(await serveDemo()).url} in two tabs.`);

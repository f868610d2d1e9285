// Serves the demo and its room, both on loopback. Each edit to the game restarts the room and reloads the pages.
import react from "@vitejs/plugin-react";
import { serveRoom } from "stepwell/room";
import { createServer, runnerImport } from "vite";
import type * as Courtyard from "./src/scenes/courtyard.tsx";

const root = import.meta.dirname;

async function openRoom(port: number) {
  // Node compiles no JSX, so Vite does. The package stays Node's own, the one that `serveRoom` came from.
  const { module, dependencies } = await runnerImport<typeof Courtyard>("/src/scenes/courtyard.tsx", {
    root,
    environments: { inline: { resolve: { external: ["stepwell"] } } },
  });
  const server = await serveRoom({ plugins: module.plugins, scene: module.Courtyard, port });
  return { server, files: new Set([...dependencies, `${root}/src/scenes/courtyard.tsx`]) };
}

export async function serveDemo(port?: number) {
  let room = await openRoom(0);
  let restarting = Promise.resolve();
  const restart = async () => {
    await room.server.close();
    room = await openRoom(room.server.port);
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
    async [Symbol.asyncDispose]() {
      await vite.close();
      await room.server.close();
    },
  };
}

if (import.meta.main) console.log(`Open ${(await serveDemo()).url} in two tabs.`);

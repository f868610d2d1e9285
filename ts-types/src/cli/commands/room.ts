import { defineCliCommand } from "../command.ts";
import { TIMEOUT_OPTION } from "../game-process.ts";
import { serveGame } from "../room.ts";
import { ROOM_PORT } from "../scenes.ts";

export default defineCliCommand({
  usage: "[scene]",
  details:
    "In development an edit restarts the room and reloads its pages. src/room.ts may export more of serveRoom's options.",
  options: {
    port: {
      type: "number",
      description: `The page's, or with no page the room's (${ROOM_PORT}); 0 takes any`,
    },
    host: { type: "string", value: "address", description: "Loopback unless given; 0.0.0.0 lets others in" },
    seed: { type: "number", description: "A secure one unless given" },
    page: { type: "boolean", default: true, description: "Serve index.html too; --no-page leaves it out" },
    production: {
      type: "boolean",
      description: "Only the room, with no reloading, as NODE_ENV=production does",
    },
    record: { type: "string", value: "folder", description: "Write a recording of each room there" },
    timeout: TIMEOUT_OPTION,
  },
  async run({ args: [scene], options: { timeout: timeoutSeconds, ...options } }, context) {
    const production = options.production || process.env.NODE_ENV === "production";
    const served = await serveGame({ ...options, scene, production, timeoutSeconds }, context);
    // Vite would end the process on SIGTERM before the room has saved its players.
    process.removeAllListeners("SIGTERM");
    for (const signal of ["SIGINT", "SIGTERM"])
      process.on(signal, () => void served[Symbol.asyncDispose]().then(undefined, () => {}));
    // A Vite that was restarting when it was closed goes on to listen again.
    served.closed.then(
      () => process.exit(),
      (error: Error) => {
        context.log(`stepwell room: ${error.message}\n`);
        process.exitCode = 1;
      },
    );
    return { scene: served.scene, room: served.room, page: served.page };
  },
  print: ({ scene, room, page }) =>
    `The room of ${scene} is at ${room}${page ? `\nOpen ${page} in two tabs.` : ""}`,
});

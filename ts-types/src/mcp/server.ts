// The MCP server. Its stdout is the protocol's, so no game's code ever runs in this process.
import { finished } from "node:stream/promises";
import { McpServer, serveStdio } from "../bundled/mcp.ts";
import { readPackage } from "../cli/package.ts";
import { kitsNotice } from "../kits/behind.ts";
import { addAuthoringTools } from "./authoring.ts";
import { addSimulationTools } from "./simulation.ts";
import { Tools } from "./tools.ts";

const INSTRUCTIONS = [
  "Stepwell makes multiplayer browser games. A game lists its plugins in src/game.ts, and its scenes are in src/scenes.",
  "Before you write a new file, call list_registry and search_wiki: a kit or an engine plugin may do it already.",
  "A file that a tool writes is the game's own, to edit freely. After a change, call simulate, then dump or describe_entity.",
];

/** Serves on stdin and stdout until the client goes. */
export async function serveMcp(folder: string): Promise<void> {
  const notice = await kitsNotice(folder);
  const instructions = [...INSTRUCTIONS, notice].filter(Boolean).join("\n");
  const connection = serveStdio(() => {
    const server = new McpServer({ name: "stepwell", version: readPackage().version }, { instructions });
    const tools = new Tools(server, folder);
    addAuthoringTools(tools);
    addSimulationTools(tools);
    return server;
  });
  await finished(process.stdin, { writable: false }).finally(() => connection.close());
}

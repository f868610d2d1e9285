import { resolve } from "node:path";
import { serveMcp } from "../../mcp/server.ts";
import { defineCliCommand } from "../command.ts";

export default defineCliCommand({
  usage: "[folder]",
  details: `An MCP client starts it: { "command": "npx", "args": ["stepwell", "mcp"] }. The folder is a game's, or where to make one.`,
  run: ({ args: [folder = "."] }, { cwd }) => serveMcp(resolve(cwd, folder)),
  print: () => "",
});

import type { Command } from "./command.ts";

interface Listing {
  readonly summary: string;
  readonly load: () => Promise<{ default: Command }>;
}

/** Every command, in the order that `--help` lists them. */
export const COMMANDS: Readonly<Record<string, Listing>> = {
  create: { summary: "Make a game from a template", load: () => import("./commands/create.ts") },
  room: {
    summary: "Serve a scene's room, and in development its page",
    load: () => import("./commands/room.ts"),
  },
  simulate: {
    summary: "Step a scene headless, and print its dump, profile and hash",
    load: () => import("./commands/simulate.ts"),
  },
  replay: { summary: "Verify a recording", load: () => import("./commands/replay.ts") },
  check: {
    summary: "Check types, lint, composition, determinism and kits",
    load: () => import("./commands/check.ts"),
  },
  list: { summary: "List the templates, blanks and kits", load: () => import("./commands/list.ts") },
  add: { summary: "Add a kit, behaviour, NPC, item or dialog", load: () => import("./commands/add.ts") },
  update: {
    summary: "Merge the kits' newest versions into the game",
    load: () => import("./commands/update.ts"),
  },
  mcp: { summary: "Serve these tools to a coding agent", load: () => import("./commands/mcp.ts") },
};

import type { Command } from "./command.ts";

interface Listing {
  readonly summary: string;
  readonly load: () => Promise<{ default: Command }>;
}

/** Every command, in the order that `--help` lists them. */
export const COMMANDS: Readonly<Record<string, Listing>> = {
  create: { summary: "Make a game from a template", load: () => import("./commands/create.ts") },
  list: { summary: "List the templates, blanks and kits", load: () => import("./commands/list.ts") },
  add: { summary: "Add a kit, behaviour, NPC, item or dialog", load: () => import("./commands/add.ts") },
  update: {
    summary: "Merge the kits' newest versions into the game",
    load: () => import("./commands/update.ts"),
  },
};

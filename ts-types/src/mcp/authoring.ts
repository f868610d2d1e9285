// The tools that find things and write a game's files.
import { resolve } from "node:path";
import { z } from "../bundled/zod.ts";
import { addBlank, BLANK_OPTIONS, type BlankKind } from "../kits/blanks.ts";
import { createGame, DEFAULT_TEMPLATE } from "../kits/create.ts";
import { findGame } from "../kits/folder.ts";
import { addKit } from "../kits/install.ts";
import { listRegistry } from "../kits/listing.ts";
import { game, type Tools } from "./tools.ts";
import { searchWiki } from "./wiki.ts";

const BLANKS: Record<BlankKind, string> = {
  behaviour: "Writes a plugin file with a trait, its component and its system, for you to fill in.",
  npc: "Writes an NPC who speaks its lines when a player presses it, and puts it in the scene.",
  item: "Writes an item for a player's bag.",
  dialog: "Writes a conversation that any NPC can hold.",
};
const AFTERWARDS =
  "It lists the plugins that are needed in src/game.ts and typechecks the game. Do what `byHand` says.";

export function addAuthoringTools(tools: Tools): void {
  tools.add("new_game", {
    description: "Makes a game from a template and installs its packages. Later calls work on this game.",
    input: {
      folder: z.string().min(1).describe("A new or empty folder, which also names the game."),
      template: z
        .string()
        .default(DEFAULT_TEMPLATE)
        .describe("arena, role-playing, track-racer, or another from list_registry."),
      install: z
        .boolean()
        .default(true)
        .describe("Whether to run npm install, which simulating and typechecking need."),
    },
    run: ({ folder, ...options }, { progress }) =>
      createGame(resolve(tools.home, folder), { ...options, progress }).then((made) => {
        tools.current = made.folder;
        return made;
      }),
  });
  tools.add("list_registry", {
    description:
      "Lists the game templates, the blanks by the tool that writes them, and the kits. Call it before writing a new file.",
    input: { game },
    readOnly: true,
    run: (_, { cwd }) => listRegistry(cwd),
  });
  tools.add("add_kit", {
    description: `Copies a kit of finished content into the game, with the kits that it requires. If the game has an older copy, the newest version is merged with its edits. ${AFTERWARDS}`,
    input: { name: z.string().describe("A kit from list_registry."), game },
    run: ({ name }, { cwd, progress }) => addKit(findGame(cwd), name, progress),
  });
  for (const kind of Object.keys(BLANKS) as BlankKind[]) {
    tools.add(`add_${kind}`, {
      description: `${BLANKS[kind]} ${AFTERWARDS}`,
      input: { ...BLANK_OPTIONS[kind].shape, game },
      run: (options, { cwd, progress }) => addBlank(findGame(cwd), kind, options, progress),
    });
  }
  tools.add("search_wiki", {
    description:
      "Ranks the manual's pages and the kits' pages. Each result has its best section, and where the whole page is.",
    input: {
      query: z
        .string()
        .min(1)
        .max(500)
        .describe('What you want, in plain words or by name: "a fire spell", "castRay".'),
      limit: z.int().min(1).max(20).default(5),
      game,
    },
    readOnly: true,
    run: ({ query, limit }, { cwd }) => searchWiki(cwd, query, limit),
  });
}

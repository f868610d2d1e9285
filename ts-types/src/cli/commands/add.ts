import { addBlank, BLANK_OPTIONS, type BlankKind } from "../../kits/blanks.ts";
import { findGame } from "../../kits/folder.ts";
import { addKit } from "../../kits/install.ts";
import { describeReport } from "../../kits/report.ts";
import { usageError } from "../arguments.ts";
import { defineCliCommand } from "../command.ts";
import { fileIn } from "../scenes.ts";

function positionOf(text: string): number[] {
  const position = text.split(",").map((part) => (part.trim() === "" ? NaN : Number(part)));
  if (position.length === 3 && position.every(Number.isFinite)) return position;
  throw usageError(`--position needs three numbers, such as --position=-2,0,4, not "${text}"`);
}

export default defineCliCommand({
  usage: "<kit|behaviour|npc|item|dialog> <name>",
  details: "It writes the files, lists the plugins that they need in src/game.ts, and typechecks the game.",
  options: {
    description: { type: "string", value: "text", description: "What a behaviour or an item does" },
    line: {
      type: "string",
      value: "text",
      multiple: true,
      description: "What an NPC or a dialog says; give one for each line",
    },
    speaker: { type: "string", value: "name", description: "Who says a dialog's lines" },
    position: { type: "string", value: "x,y,z", description: "Where an NPC stands" },
    scene: { type: "string", value: "file", description: "The scene for an NPC, if the game has several" },
  },
  run({ args: [kind, name], options: { description, line, speaker, position, scene } }, { cwd, progress }) {
    if (kind !== "kit" && !Object.hasOwn(BLANK_OPTIONS, kind))
      throw usageError(`"${kind}" cannot be added: write kit, ${Object.keys(BLANK_OPTIONS).join(", ")}`);
    const given = Object.entries({
      description,
      lines: line.length > 0 ? line : undefined,
      speaker,
      position: position && positionOf(position),
      scene: scene && (fileIn(findGame(cwd), cwd, scene) ?? scene),
    }).filter(([, value]) => value !== undefined);
    const stray = given.find(([key]) => kind === "kit" || !(key in BLANK_OPTIONS[kind as BlankKind].shape));
    if (stray) throw usageError(`add ${kind} takes no --${stray[0].replace("lines", "line")}: leave it out`);
    if (kind === "kit") return addKit(findGame(cwd), name, progress);
    return addBlank(findGame(cwd), kind as BlankKind, { name, ...Object.fromEntries(given) }, progress);
  },
  print: describeReport,
  failed: ({ ok }) => !ok,
});

import { relative, resolve } from "node:path";
import { createGame, DEFAULT_TEMPLATE } from "../../kits/create.ts";
import { defineCliCommand } from "../command.ts";

export default defineCliCommand({
  usage: "<folder>",
  details: "The folder must be new or empty. stepwell list describes the templates.",
  options: {
    template: {
      type: "string",
      value: "name",
      default: DEFAULT_TEMPLATE,
      description: "arena, role-playing or track-racer",
    },
    install: { type: "boolean", default: true, description: "Run npm install; --no-install does not" },
  },
  run: ({ args: [folder], options }, { cwd, progress }) =>
    createGame(resolve(cwd, folder), { ...options, progress }),
  print: ({ folder, template, installed }) =>
    [
      `Made a game from ${template} in ${relative(".", folder) || "this folder"}. To play it, run there:`,
      ...(installed ? [] : ["  npm install"]),
      "  npm start",
    ].join("\n"),
});

#!/usr/bin/env node
// The `stepwell` program. It loads only the command that it is asked for, so that it starts at once.
import { COMMANDS } from "./commands.ts";

const [name = "help", ...rest] = process.argv.slice(2);
const [asked, ...words] = name === "help" && rest.length > 0 ? [rest[0], "--help"] : [name, ...rest];

if (["help", "--help", "-h"].includes(asked)) {
  const lines = Object.entries(COMMANDS).map(([key, { summary }]) => `  ${key.padEnd(10)}${summary}`);
  const hint = "stepwell <command> --help gives a command's options.";
  process.stdout.write(`Usage: stepwell <command> [options]\n\n${lines.join("\n")}\n\n${hint}\n`);
} else if (["--version", "-v"].includes(asked)) {
  const { readPackage } = await import("./package.ts");
  console.log(readPackage().version);
} else {
  const { runCommand } = await import("./run.ts");
  process.exitCode = await runCommand(asked, words);
}

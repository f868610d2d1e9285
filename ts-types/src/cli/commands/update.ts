import { findGame } from "../../kits/folder.ts";
import { updateKits } from "../../kits/install.ts";
import { describeReport } from "../../kits/report.ts";
import { usageError } from "../arguments.ts";
import { defineCliCommand } from "../command.ts";

export default defineCliCommand({
  usage: "kits",
  details:
    "Your edits stay. Where a kit changed the same lines, resolve the marked conflict and run this again.",
  run({ args: [what] }, { cwd, progress }) {
    if (what !== "kits") throw usageError(`"${what}" cannot be updated: write stepwell update kits`);
    return updateKits(findGame(cwd), progress);
  },
  print: describeReport,
  failed: ({ ok }) => !ok,
});

import { dialog } from "stepwell/npcs";

// A node may offer `choices: [{ text, to }]` in place of `next`.
export const feature = dialog("feature", { speaker: "Speaker" })
  .node("line1", { line: "Lines" })
  .start();

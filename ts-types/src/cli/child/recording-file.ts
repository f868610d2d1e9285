import { closeSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { StepwellError } from "../../errors.ts";
import { createRecorder } from "../../recording/recorder.ts";

function create(path: string): number {
  try {
    mkdirSync(dirname(path), { recursive: true });
    // It holds all that the players did, and their saves.
    return openSync(path, "wx", 0o600);
  } catch (error) {
    throw new StepwellError("path-taken", `${(error as Error).message}: give --record a new path`);
  }
}

/** A recorder that writes a new file as it goes, so a crash loses only its last moments. */
export function recordInto(path: string) {
  const file = create(path);
  return createRecorder({ write: (bytes) => writeFileSync(file, bytes), end: () => closeSync(file) });
}

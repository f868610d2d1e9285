// Runs one peer on one workload, in a fresh process.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const CHILD = fileURLToPath(new URL("./child.mjs", import.meta.url));

/** The child answers on descriptor 3, so a library's own logging cannot corrupt the result. */
export function runChild(job) {
  const child = spawnSync(process.execPath, [...process.execArgv, CHILD, JSON.stringify(job)], {
    stdio: ["ignore", 2, 2, "pipe"],
  });
  if (child.status === 0) return JSON.parse(child.output[3]);
  process.exitCode = 1;
  return { error: child.error?.message ?? `exit ${child.status ?? child.signal}` };
}

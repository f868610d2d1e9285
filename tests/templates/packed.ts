// Games made from the templates, on one install of the packed package. The first test file to ask makes it.
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { inject, vi } from "vitest";
import { createGame } from "../../dist/kits/create.js";

export const INSTALL_MS = 600_000;

async function installOnce(scratch: string): Promise<string> {
  const [folder, verdict] = [join(scratch, "installed"), join(scratch, "verdict")];
  // Only one of the workers that race here makes the folder.
  if (mkdirSync(folder, { recursive: true })) {
    writeFileSync(join(folder, ".npmrc"), "prefer-offline=true\n");
    const failure = await createGame(folder).then(() => "", String);
    writeFileSync(`${verdict}.part`, failure);
    renameSync(`${verdict}.part`, verdict);
  }
  await vi.waitUntil(() => existsSync(verdict), { timeout: INSTALL_MS, interval: 200 });
  const failure = readFileSync(verdict, "utf8");
  if (failure) throw new Error(failure);
  return join(folder, "node_modules");
}

/** The folder of a new game, which the caller may edit. Every template has the same dependencies. */
export async function packedGame(template: string): Promise<string> {
  const scratch = inject("scratch");
  const packages = await installOnce(scratch);
  const folder = mkdtempSync(join(scratch, `${template}-`));
  await createGame(folder, { template, install: false });
  symlinkSync(packages, join(folder, "node_modules"));
  return folder;
}

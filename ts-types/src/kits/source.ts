// Where a registry is, and how its files are read.
import { createReadStream, existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { PACKAGE_ROOT } from "../cli/package.ts";
import { StepwellError, wrongArgument } from "../errors.ts";
import { MAX_FILE_BYTES, nearestProject, placeIn, tooLarge } from "./folder.ts";
import { parseJson } from "./shapes.ts";

export const OWN_REGISTRY = join(PACKAGE_ROOT, "registry");
const FIX = `check STEPWELL_REGISTRY, or "stepwell": { "registry" } in package.json`;

export const isUrl = (location: string): boolean => /^https?:\/\//i.test(location);

function locate(base: string, setting: string): string {
  if (setting.startsWith("file:")) return fileURLToPath(setting);
  if (!isUrl(setting)) return resolve(base, setting);
  const url = URL.parse(setting);
  if (!url || url.username || url.password || url.search || url.hash) {
    const message = `the registry's URL must be a folder's, with no password or query: ${FIX}`;
    throw new StepwellError("bad-registry", message);
  }
  return url.href.replace(/\/?$/, "/");
}

/** The registry that the settings name for a folder. */
export function registryOf(folder: string): string {
  if (process.env.STEPWELL_REGISTRY) return locate(".", process.env.STEPWELL_REGISTRY);
  const project = nearestProject(folder) ?? folder;
  const file = join(project, "package.json");
  if (!existsSync(file)) return OWN_REGISTRY;
  const json = parseJson(file, readFileSync(file), "bad-package", "correct it");
  const setting = (json as { stepwell?: { registry?: unknown } } | null)?.stepwell?.registry;
  if (setting === undefined) return OWN_REGISTRY;
  if (typeof setting !== "string")
    throw wrongArgument(`stepwell.registry in ${file}`, "a folder or URL", setting);
  return locate(project, setting);
}

async function open(location: string, path: string, timeoutMs: number) {
  if (!isUrl(location)) {
    const file = placeIn(location, path);
    return existsSync(file) ? (createReadStream(file) as AsyncIterable<Uint8Array>) : undefined;
  }
  const response = await fetch(location + path, { signal: AbortSignal.timeout(timeoutMs) });
  if (response.ok) return response.body ?? [];
  await response.body?.cancel();
  if (response.status === 404) return undefined;
  throw new Error(`it answered ${response.status}`);
}

/** One file of a registry, or `undefined` if it has none at that path. */
export async function readSource(
  location: string,
  path: string,
  timeoutMs: number,
): Promise<Buffer | undefined> {
  try {
    const stream = await open(location, path, timeoutMs);
    if (!stream) return undefined;
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of stream) {
      if ((size += chunk.length) > MAX_FILE_BYTES) throw tooLarge(`${path} in ${location}`);
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  } catch (error) {
    if (error instanceof StepwellError) throw error;
    const { message } = ((error as Error).cause ?? error) as Error;
    throw new StepwellError(
      "registry-offline",
      `the registry at ${location} cannot be read (${message}): try again once it can, or ${FIX}`,
    );
  }
}

export function missingFile(location: string, path: string): StepwellError {
  return new StepwellError("bad-registry", `the registry at ${location} has no ${path}: add it, or ${FIX}`);
}

// The operation behind `stepwell check`. Every check runs, whatever the others find.
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify, stripVTControlCharacters } from "node:util";
import { StepwellError } from "../errors.ts";
import { describeKitsBehind, findKitsBehind } from "../kits/behind.ts";
import { findGame } from "../kits/folder.ts";
import { describeProblem, typecheckGame } from "../kits/typecheck.ts";
import type { VerifyRequest } from "./child/verify.ts";
import type { Context } from "./command.ts";
import { runGame } from "./game-process.ts";
import { findPackage, needPackage } from "./installed.ts";
import { findScene, scenesIn } from "./scenes.ts";

export const CHECKS = ["types", "lint", "composition", "determinism", "kits"] as const;
export const CHECK_TICKS = 600;

export type CheckName = (typeof CHECKS)[number];

export interface CheckOptions {
  /** Every one in src/scenes, unless given. */
  readonly scene?: string;
  readonly skip?: readonly string[];
  readonly ticks?: number;
  readonly timeoutSeconds?: number;
}

export interface Checked {
  readonly name: CheckName;
  /** Determinism is skipped too when the game does not compose. */
  readonly status: "passed" | "failed" | "skipped";
  readonly problems: string[];
}

/** By the game's own linter and its own settings. */
async function lintGame(folder: string): Promise<string[]> {
  const name = ["oxlint", "eslint"].find((linter) => findPackage(folder, linter)) ?? "oxlint";
  const home = needPackage(folder, name);
  const { bin } = JSON.parse(readFileSync(join(home, "package.json"), "utf8")) as {
    bin: Record<string, string>;
  };
  const args = [join(home, bin[name]), ...(name === "oxlint" ? ["--format", "unix"] : [])];
  return promisify(execFile)(process.execPath, args, { cwd: folder, maxBuffer: 64 * 2 ** 20 }).then(
    () => [],
    ({ stdout, stderr }: Record<string, string>) => [stripVTControlCharacters(stdout + stderr).trim()],
  );
}

export async function checkGame(
  options: CheckOptions,
  context: Context,
): Promise<{ ok: boolean; checks: Checked[] }> {
  const { skip = [], ticks = CHECK_TICKS, timeoutSeconds } = options;
  for (const name of skip.filter((each) => !CHECKS.includes(each as CheckName)))
    throw new StepwellError("usage", `there is no check named ${name}: skip one of ${CHECKS.join(", ")}`);
  const named = options.scene === undefined ? undefined : findScene(context.cwd, options.scene);
  const folder = named?.folder ?? findGame(context.cwd);

  async function verify(check: VerifyRequest["check"]): Promise<string[]> {
    const [scenes, problems] = [named ? [named.scene] : scenesIn(folder), [] as string[]];
    for (const scene of scenes.length > 0 ? scenes : [findScene(folder).scene]) {
      await runGame("verify", { scene, check, ticks }, { ...context, folder, timeoutSeconds }).catch(
        (error: Error) => problems.push(`${scene}: ${error.message}`),
      );
    }
    return problems;
  }
  const findProblems: Record<CheckName, () => Promise<string[]>> = {
    types: async () => (await typecheckGame(folder)).map(describeProblem),
    lint: () => lintGame(folder),
    composition: () => verify("composition"),
    determinism: () => verify("determinism"),
    async kits() {
      const behind = await findKitsBehind(folder, { fresh: true });
      return behind.length > 0 ? [describeKitsBehind(behind)] : [];
    },
  };

  const checks: Checked[] = [];
  for (const name of CHECKS) {
    context.signal?.throwIfAborted();
    const cannotRun = name === "determinism" && checks.at(-1)!.status === "failed";
    const isSkipped = skip.includes(name) || cannotRun;
    context.progress?.(`Checking ${name}`);
    const problems = isSkipped ? [] : await findProblems[name]().catch((error: Error) => [error.message]);
    checks.push({
      name,
      status: isSkipped ? "skipped" : problems.length > 0 ? "failed" : "passed",
      problems,
    });
  }
  return { ok: checks.every(({ status }) => status !== "failed"), checks };
}

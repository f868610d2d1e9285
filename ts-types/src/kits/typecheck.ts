import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { StepwellError } from "../errors.ts";

export interface TypeProblem {
  /** Empty, with a line of 0, for a problem in no file. */
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly code: string;
  readonly message: string;
}

const PROBLEM = /^(?:(.+)\((\d+),(\d+)\): )?error (TS\d+): (.*(?:\r?\n .*)*)/gm;

export const describeProblem = ({ file, line, column, code, message }: TypeProblem): string =>
  `${file && `${file}:${line}:${column} `}${code}: ${message}`;

function compilerOf(folder: string): string {
  const places = createRequire(resolve(folder, "package.json")).resolve.paths("typescript")!;
  const compiler = places.map((place) => join(place, "typescript/bin/tsc")).find((file) => existsSync(file));
  if (compiler) return compiler;
  const message = `the game's types cannot be checked with no TypeScript installed: run \`npm install\` in ${folder}, with typescript in its devDependencies`;
  throw new StepwellError("no-typecheck", message);
}

/** What the game's own compiler finds wrong with it. */
export async function typecheckGame(folder: string): Promise<TypeProblem[]> {
  const args = [compilerOf(folder), "--project", ".", "--noEmit", "--pretty", "false"];
  const { promise, resolve: done } = Promise.withResolvers<[Error | null, string]>();
  const options = { cwd: folder, maxBuffer: 64 * 2 ** 20, timeout: 300_000 };
  execFile(process.execPath, args, options, (error, output) => done([error, output]));
  const [error, output] = await promise;
  const problems = Array.from(
    output.matchAll(PROBLEM),
    ([, file = "", line = 0, column = 0, code, message]) => ({
      file,
      line: Number(line),
      column: Number(column),
      code,
      message,
    }),
  );
  if (!error || problems.length > 0) return problems;
  const message = `TypeScript stopped with no verdict: run \`npx tsc --noEmit\` to see why\n${error.message}`;
  throw new StepwellError("no-typecheck", message);
}

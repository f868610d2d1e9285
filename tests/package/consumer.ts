// A project outside the checkout that depends on Stepwell, as a user's does.
import { execFile } from "node:child_process";
import { cpSync, mkdirSync, mkdtempDisposableSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { promisify } from "node:util";
import { ROOT } from "../../scripts/commands.ts";

export const MINUTES = 60_000;
/** What the example in orchard.ts leaves in her basket. */
export const BASKET = { apples: 3, weight: 3 * 0.2 };

const { devDependencies } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));

export class Consumer {
  readonly #temporary = mkdtempDisposableSync(join(tmpdir(), "stepwell-"));
  readonly folder = this.#temporary.path;
  /** Without what `npm test` and Vitest added, which would lead back into the checkout. */
  readonly env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(npm_|VITEST|NODE_ENV$|NODE_PATH$)/.test(name)),
  );

  constructor() {
    this.write("package.json", JSON.stringify({ private: true, type: "module" }));
    cpSync(join(import.meta.dirname, "orchard.ts"), join(this.folder, "orchard.ts"));
  }

  write(file: string, text: string): void {
    mkdirSync(dirname(join(this.folder, file)), { recursive: true });
    writeFileSync(join(this.folder, file), text);
  }

  /** Gives what the program printed. A failure's message has all of its output. */
  async run(program: string, args: string[], cwd = this.folder): Promise<string> {
    const { stdout } = await promisify(execFile)(program, args, { cwd, env: this.env }).catch((error) => {
      throw new Error(`${error.message}\n${error.stdout}`);
    });
    return stdout;
  }

  /** Leaves only Node, npm and a shell on PATH. */
  async hideRust(): Promise<void> {
    const programs = await this.run("which", ["node", "npm", "sh"]);
    this.env.PATH = join(this.folder, ".bin");
    mkdirSync(this.env.PATH);
    for (const program of programs.trim().split("\n"))
      symlinkSync(program, join(this.env.PATH, basename(program)));
  }

  /** Installs Stepwell from `source`, and other packages at this project's own versions. */
  async install(source: string, others: string[]): Promise<void> {
    const packages = others.map((name) => `${name}@${devDependencies[name]}`);
    await this.run("npm", ["install", "--prefer-offline", "--no-audit", "--no-fund", source, ...packages]);
  }

  /** Checks the package's own declarations too. */
  typecheck(file: string): Promise<string> {
    const options = [
      "--strict",
      "--noEmit",
      "--module",
      "nodenext",
      "--target",
      "esnext",
      "--jsx",
      "react-jsx",
    ];
    return this.run("node", ["node_modules/typescript/bin/tsc", ...options, file]);
  }

  async runExample(): Promise<unknown> {
    const program = `console.log(JSON.stringify((await import("./orchard.ts")).basket))`;
    return JSON.parse(await this.run("node", ["--input-type=module", "--eval", program]));
  }

  [Symbol.dispose](): void {
    this.#temporary.remove();
  }
}

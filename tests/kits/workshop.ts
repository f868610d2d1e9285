// A small game beside a registry of its own, to which a test publishes.
import { execFile } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { onTestFinished } from "vitest";
import { addKit, updateKits } from "../../dist/kits/install.js";
import { ROOT } from "../../scripts/commands.ts";

export const STEPWELL = join(ROOT, "dist/cli/main.js");
export const GAME = `import { characters } from "stepwell/characters";\n\nexport const plugins = [characters()];\n`;

/** Nine numbered lines, some of them replaced. */
export const lines = (changes = {}) =>
  Array.from({ length: 9 }, (_, index) => `${changes[index + 1] ?? `// line ${index + 1}`}\n`).join("");

export function run(program, args, options) {
  return new Promise((resolve) =>
    execFile(program, args, { maxBuffer: 2 ** 28, ...options }, (error, stdout, stderr) =>
      resolve({ status: error?.signal ?? error?.code ?? 0, stdout, stderr }),
    ),
  );
}

export class Workshop {
  root = mkdtempSync(join(tmpdir(), "stepwell-kits-"));
  game = join(this.root, "game");
  index = { format: 1, kits: {} };

  constructor() {
    onTestFinished(() => rmSync(this.root, { recursive: true }));
    this.useRegistry("../registry");
    this.write("src/game.ts", GAME);
    this.saveIndex();
  }

  useRegistry(registry) {
    this.write("package.json", JSON.stringify({ type: "module", stepwell: { registry } }));
  }

  /** Lends the game the checkout's packages, and Stepwell itself. */
  withPackages() {
    symlinkSync(join(ROOT, "node_modules"), join(this.root, "node_modules"));
    mkdirSync(join(this.game, "node_modules"));
    symlinkSync(ROOT, join(this.game, "node_modules/stepwell"));
    this.write("tsconfig.json", JSON.stringify({ extends: join(ROOT, "tsconfig.json"), include: ["src"] }));
    return this;
  }

  /** Serves the registry until the test ends, and points the game at it. */
  async serve() {
    const requests = [];
    const server = createServer(({ url }, response) => {
      requests.push(url);
      const path = `../registry${url.replace("/shelf", "")}`;
      response
        .writeHead(this.has(path) ? 200 : 404, { connection: "close" })
        .end(this.has(path) ? this.bytes(path) : "");
    });
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    const close = () => new Promise((resolve) => server.close(resolve));
    onTestFinished(close);
    this.useRegistry(`http://127.0.0.1:${server.address().port}/shelf`);
    return { requests, close };
  }

  publish(name, files, manifest = {}) {
    const versions = (this.index.kits[name] ??= []);
    const version = versions.length + 1;
    const changelog = `Change ${version} of ${name}.`;
    versions.push({
      version,
      changelog,
      description: `The ${name} kit.`,
      files: Object.keys(files),
      ...manifest,
    });
    for (const [path, content] of Object.entries(files))
      this.write(`../registry/kits/${name}/${version}/${path}`, content);
    this.saveIndex();
  }

  saveIndex() {
    this.write("../registry/registry.json", JSON.stringify(this.index));
  }

  write(path, content) {
    mkdirSync(dirname(join(this.game, path)), { recursive: true });
    writeFileSync(join(this.game, path), content);
  }

  has = (path) => existsSync(join(this.game, path));
  bytes = (path) => readFileSync(join(this.game, path));
  read = (path) => this.bytes(path).toString();
  remove = (path) => rmSync(join(this.game, path), { recursive: true });
  lock = () => JSON.parse(this.read("stepwell-lock.json")).kits;
  add = (name) => addKit(this.game, name);
  update = () => updateKits(this.game);
  stepwell = (...args) => run(process.execPath, [STEPWELL, ...args], { cwd: this.game });

  /** Every file of the game and around it. */
  snapshot() {
    const files = readdirSync(this.root, { recursive: true, withFileTypes: true }).filter((each) =>
      each.isFile(),
    );
    const paths = files.map(({ parentPath, name }) => relative(this.game, join(parentPath, name)));
    return Object.fromEntries(paths.map((path) => [path, this.bytes(path).toString("latin1")]));
  }

  /** The error of a command, which must have changed nothing. */
  async refusal(command) {
    const before = this.snapshot();
    const error = await command().then(
      () => Promise.reject(new Error("it was not refused")),
      (thrown) => thrown,
    );
    if (JSON.stringify(this.snapshot()) !== JSON.stringify(before))
      throw new Error(`files changed before: ${error}`);
    return `${error.code}: ${error.message}`;
  }
}

export const outcomes = ({ files }) => Object.fromEntries(files.map(({ path, outcome }) => [path, outcome]));

// Runs `stepwell` in a game's folder, as a user does.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, inject, onTestFinished } from "vitest";
import { ROOT } from "../../scripts/commands.ts";

const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_|VITEST|NODE_ENV$|NODE_PATH$)/.test(name)),
);

export class Project {
  readonly folder: string;

  constructor(folder: string) {
    this.folder = folder;
  }

  write(files: Record<string, string>): this {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(this.folder, path)), { recursive: true });
      writeFileSync(join(this.folder, path), text);
    }
    return this;
  }

  /** It is stopped when the test ends. */
  start(program: string, ...args: string[]) {
    const child = spawn(process.execPath, [program, ...args], {
      cwd: this.folder,
      env: { ...env, NO_COLOR: "1", FORCE_COLOR: undefined },
    });
    const printed = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"] as const)
      child[name].setEncoding("utf8").on("data", (text) => (printed[name] += text));
    const ended = once(child, "close").then(([status]) => ({ status, ...printed }));
    onTestFinished(async () => {
      child.kill();
      await ended;
    });
    return { child, printed, ended };
  }

  stepwell = (...args: string[]) => this.start(STEPWELL, ...args).ended;

  /** The result or the error, which must be all that is on stdout. */
  json = async (...args: string[]) => JSON.parse((await this.stepwell(...args, "--json")).stdout);

  /** `stepwell room`, once it has said where it listens. */
  async room(...args: string[]) {
    const running = this.start(STEPWELL, "room", "--json", "--port", "0", ...args);
    await expect.poll(() => running.printed.stdout, { timeout: 100_000 }).toContain("\n");
    const { room, page, error } = JSON.parse(running.printed.stdout);
    expect(error).toBeUndefined();
    return { ...running, room, page };
  }
}

export const STEPWELL = "node_modules/stepwell/dist/cli/main.js";

export const GAME = `import { characters } from "stepwell/characters";
import { orchard } from "./orchard.plugin";
export const plugins = [characters(), orchard];
`;

export const SCENE = `import { spawnCollider, type World } from "stepwell";
export { plugins } from "../game";
export function build(world: World) {
  spawnCollider(world, { shape: { kind: "box", size: [200, 1, 200] }, position: [0, -0.5, 0] });
}
`;

/** A plugin whose one system counts apples, and then runs `body`. */
export const orchard = (body = "") => `import { definePlugin, defineTrait, type Step } from "stepwell";
export const BasketTrait = defineTrait("basket", { apples: 0 });
function pick({ world }: Step) {
  world.query(BasketTrait).updateEach(([basket]) => void (basket.apples += 1));
  ${body}
}
export const orchard = definePlugin({
  name: "orchard",
  description: "Fills baskets.",
  traits: [BasketTrait],
  systems: { rules: { pick } },
  onCharacterSpawn: (_, picker) => picker.add(BasketTrait),
});
`;

/** A small game that borrows the checkout's packages, and links to Stepwell itself. */
export function smallGame(files: Record<string, string> = {}): Project {
  const around = mkdtempSync(join(inject("scratch"), "small-"));
  const folder = join(around, "my game (é)");
  symlinkSync(join(ROOT, "node_modules"), join(around, "node_modules"));
  mkdirSync(join(folder, "node_modules"), { recursive: true });
  symlinkSync(ROOT, join(folder, "node_modules/stepwell"));
  return new Project(folder).write({
    "package.json": `{ "type": "module" }`,
    "src/game.ts": GAME,
    "src/orchard.plugin.ts": orchard(),
    "src/scenes/grove.ts": SCENE,
    ...files,
  });
}

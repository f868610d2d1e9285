// Every ```ts and ```tsx block in the README and docs/ is a complete program, which must compile and run to its end.
import { execFile } from "node:child_process";
import { globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { transformWithOxc } from "vite";
import { beforeAll, expect, test } from "vitest";
import { ROOT } from "../../scripts/commands.ts";

/** Inside the checkout, so that "stepwell" and React resolve. */
const folder = join(ROOT, "target", "examples");

/** Its blocks are the files of one program, which tutorial.test.ts follows. */
const TUTORIAL = "docs/tutorial.md";

const examples = globSync(["README.md", "docs/**/*.md"], { cwd: ROOT, exclude: [TUTORIAL] }).flatMap(
  (page) => {
    const text = readFileSync(join(ROOT, page), "utf8");
    return Array.from(
      text.matchAll(/^( *)```(tsx?)\b.*\n([^]*?)^\1```$/gm),
      ({ 2: language, 3: source, index }) => {
        const place = `${page}:${text.slice(0, index).split("\n").length}`;
        return { place, source, file: join(folder, `${place.replaceAll(/\W/g, "-")}.${language}`) };
      },
    );
  },
);

const node = (...args: string[]) =>
  promisify(execFile)(process.execPath, args, { cwd: folder, timeout: 100_000 }).then(
    () => "",
    (error) => `${error.killed ? "It never ended. " : ""}${error.message}\n${error.stdout}`,
  );

beforeAll(() => {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const { file, source } of examples) writeFileSync(file, source);
  const compilerOptions = { noUnusedLocals: false, moduleDetection: "force" };
  const settings = { extends: "../../tsconfig.json", compilerOptions, include: ["."], exclude: [] };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify(settings));
});

test("the examples typecheck under strict", async () => {
  expect(examples).not.toEqual([]);
  expect(await node(join(ROOT, "node_modules/typescript/bin/tsc"), "--project", ".")).toBe("");
});

test.each(examples)("$place runs", async ({ file, source }) => {
  writeFileSync(`${file}.js`, (await transformWithOxc(source, file)).code);
  expect(await node(`${file}.js`)).toBe("");
});

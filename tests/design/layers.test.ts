// The table in docs/architecture.md is the rule.
import { globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path/posix";
import { parseSync } from "oxc-parser";
import { expect, test } from "vitest";
import { ROOT } from "../../scripts/commands.ts";

const read = (file) => readFileSync(join(ROOT, file), "utf8");
const moduleOf = (file) => file.split("/")[2].replace(/\..*/, "");

const [, table] = /^## Layers$[^]*?^\|---\|---\|\n([^]*?)\n\n/m.exec(read("docs/architecture.md"));
const rowsIn = (column) =>
  new Map(
    table
      .split("\n")
      .flatMap((line, row) => Array.from(line.split("|")[column].matchAll(/\w+/g), ([name]) => [name, row])),
  );

function rustImports(file) {
  const code = read(file).replaceAll(/\/\/.*/g, "");
  const paths = Array.from(code.matchAll(/\bcrate::(\{[^;]*|\w+)/g), ([, path]) => path);
  return paths.flatMap((path) => path.match(/\w+/g));
}

function typeScriptImports(file) {
  const { staticImports, staticExports } = parseSync(file, read(file)).module;
  const imported = staticImports.filter(({ entries }) => entries.some(({ isType }) => !isType));
  const exported = staticExports.flatMap(({ entries }) => entries).filter(({ isType }) => !isType);
  return [...imported, ...exported]
    .map(({ moduleRequest }) => moduleRequest?.value)
    .filter((path) => path?.startsWith("."))
    .map((path) => moduleOf(join(dirname(file), path)));
}

const filesIn = (pattern) => globSync(pattern, { cwd: ROOT }).map((file) => file.replaceAll("\\", "/"));

test.each([
  { files: "sim-core/src/**/*.rs", root: "lib", rows: rowsIn(1), importsOf: rustImports },
  { files: "ts-types/src/**/*.{ts,tsx}", root: "index", rows: rowsIn(2), importsOf: typeScriptImports },
])("$files imports nothing from a later layer", ({ files, root, rows, importsOf }) => {
  const sources = filesIn(files).filter((file) => moduleOf(file) !== root);
  expect(new Set(sources.map(moduleOf))).toEqual(new Set(rows.keys()));

  const faults = sources.flatMap((file) =>
    importsOf(file)
      .filter((name) => rows.get(name) > rows.get(moduleOf(file)))
      .map((name) => `${file} imports ${name}`),
  );
  expect(faults).toEqual([]);
});

test("only physics imports Rapier", () => {
  const users = filesIn("sim-core/src/**/*.rs").filter((file) => read(file).includes("rapier3d"));
  expect(new Set(users.map(moduleOf))).toEqual(new Set(["physics"]));
});

import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../../scripts/commands.ts";

const read = (...patterns) =>
  globSync(patterns, { cwd: ROOT })
    .map((file) => readFileSync(join(ROOT, file), "utf8"))
    .join("\n");
const found = (text, pattern) => Array.from(text.matchAll(pattern), ([, match]) => match);

function rustCodes() {
  const source = read("sim-core/src/**/*.rs", "wasm-bindings/src/**/*.rs");
  // A codec's faults are only quoted, as the cause of a bad frame or a damaged recording.
  const enums = found(source, /^impl Fault for (\w+)/gm).filter((name) => name !== "CodecError");
  return enums
    .flatMap((name) => found(source, new RegExp(`enum ${name} \\{$([^]*?)^\\}`, "gm")))
    .flatMap((body) => found(body, /^ {4}([A-Z]\w*)/gm))
    .filter((variant) => variant !== "AuthorThrew") // The author's own error is thrown in its place.
    .map((variant) => variant.replaceAll(/\B[A-Z]/g, "-$&").toLowerCase());
}

function typeScriptCodes() {
  const source = read("ts-types/src/**/*.{ts,tsx}");
  const given =
    /(?:\bStepwellError\(|\bsuper\(|\brefuse\(|\bcode: |\bcode = |\[code, fix\] = \[)\s*"([a-z-]+)"/g;
  return found(source, given);
}

const codesIn = (text) => found(text, /`([a-z-]+)`/g);
const codesInTables = (page) =>
  found(read(page), /^\| Code \|.*\n((?:\|.*\n)+)/gm).flatMap((table) =>
    found(table, /^\|([^|]*)/gm).flatMap(codesIn),
  );

test("the manual explains every error code, and no other", () => {
  const pages = ["docs/errors.md", "docs/plugins/weapons.md", "docs/plugins/abilities.md"];
  expect(new Set(pages.flatMap(codesInTables))).toEqual(new Set([...rustCodes(), ...typeScriptCodes()]));
});

test("docs/errors.md has each code once", () => {
  const codes = codesInTables("docs/errors.md");
  expect(codes).toEqual([...new Set(codes)]);
});

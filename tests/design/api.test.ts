import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { API_PAGE, apiReference } from "../../scripts/api.ts";

const reference = apiReference();

test("docs/api.md lists today's public API", () => {
  const fix = "The public API has changed: run `npm run docs`, and commit docs/api.md";
  expect(readFileSync(API_PAGE, "utf8"), fix).toBe(reference);
});

const entries = Object.keys(manifest.exports).filter((path) => !/\.(wasm|json)$/.test(path));

test.each(entries.map((path) => `stepwell${path.slice(1)}`))(
  "it has what %s really exports",
  async (entry) => {
    const section = reference.split(/^## /m).find((text) => text.startsWith(`\`${entry}\``));
    const listed = Array.from(
      section.matchAll(/^- `+ ?(?:function|const|class) (\w+)/gm),
      ([, name]) => name,
    );
    expect(new Set(listed)).toEqual(new Set(Object.keys(await import(entry))));
  },
);

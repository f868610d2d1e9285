// The processor time of adding a kit, and of merging its next version into a copy whose every file is edited.
// After a build: node tests/calls/kits.mjs
import { mkdirSync, mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { addKit, updateKits } from "../../dist/kits/install.js";

async function cpuMs(work) {
  const start = process.cpuUsage();
  if (!(await work()).ok) throw new Error("the merge was not clean");
  const { user, system } = process.cpuUsage(start);
  return Math.round((user + system) / 1000);
}

async function measure(count, lines) {
  using root = mkdtempDisposableSync(join(tmpdir(), "stepwell-kits-"));
  const game = join(root.path, "game");
  const files = Array.from({ length: count }, (_, index) => `src/file${index}.ts`);
  function write(path, text) {
    mkdirSync(dirname(join(root.path, path)), { recursive: true });
    writeFileSync(join(root.path, path), text);
  }
  /** Every 50th line, from `first`, is changed. */
  function writeFiles(folder, first) {
    const line = (_, index) => (index % 50 === first ? `// ${index}` : ["", `f(${index});`, "{}"][index % 3]);
    for (const file of files) write(`${folder}/${file}`, Array.from({ length: lines }, line).join("\n"));
  }
  const kit = [];
  function publish(first) {
    kit.push({ version: kit.length + 1, changelog: "A change.", description: "A kit.", files });
    writeFiles(`registry/kits/kit/${kit.length}`, first);
    write("registry/registry.json", JSON.stringify({ format: 1, kits: { kit } }));
  }

  write("game/package.json", JSON.stringify({ stepwell: { registry: "../registry" } }));
  write("game/src/game.ts", "export const plugins = [];");
  publish();
  const add = await cpuMs(() => addKit(game, "kit"));
  writeFiles("game", 30);
  publish(10);
  return { files: count, lines, "add, ms": add, "update, ms": await cpuMs(() => updateKits(game)) };
}

await measure(10, 200);
const rows = [];
for (const count of [10, 100, 1000]) rows.push(await measure(count, 200));
for (const lines of [2000, 20_000]) rows.push(await measure(1, lines));
console.table(rows);

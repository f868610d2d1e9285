// Runs each peer of each workload in a fresh process and prints the results.
import { parseArgs } from "node:util";
import { installDependencies, run } from "../../scripts/commands.ts";
import { isOurs, ratios } from "./harness/ratios.mjs";
import { runChild } from "./harness/spawn.mjs";
import { table } from "./harness/table.mjs";

const WORKLOADS = [
  "characters",
  "replay",
  "chasers",
  "bodies",
  "script",
  "draw",
  "stream",
  "game",
  "stream-turns",
  "startup",
  "cli",
];
const USAGE = `npm run bench -- [${WORKLOADS.join("|")}] [--seed N] [--size N] [--peer NAME] [--json]`;

function wholeNumber(name, text, min) {
  if (/^\d{1,9}$/.test(text) && Number(text) >= min) return Number(text);
  throw new Error(`--${name} needs a whole number, ${min} or more`);
}

async function plan() {
  const text = { type: "string" };
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { seed: text, size: text, peer: { ...text, multiple: true }, json: { type: "boolean" } },
  });
  const seed = wholeNumber("seed", values.seed ?? "1", 0);
  const size = values.size === undefined ? undefined : wholeNumber("size", values.size, 1);
  if (size && positionals.length !== 1) throw new Error("--size needs one workload");

  const unknown = positionals.find((workload) => !WORKLOADS.includes(workload));
  if (unknown !== undefined) throw new Error(`no workload named ${unknown}`);

  installDependencies(import.meta.dirname);
  if (values.peer?.some(isOurs) ?? true) {
    installDependencies();
    run("npm", ["run", "--silent", "build"]);
  }

  const groups = [];
  for (const workload of positionals.length ? positionals : WORKLOADS) {
    const { peers, defaultSize } = await import(`./workloads/${workload}.mjs`);
    const chosen = Object.keys(peers).filter((peer) => values.peer?.includes(peer) ?? true);
    if (chosen.length) groups.push({ workload, seed, size: size ?? defaultSize, peers: chosen });
  }
  const absent = values.peer?.find((peer) => !groups.some(({ peers }) => peers.includes(peer)));
  if (absent !== undefined) throw new Error(`no peer named ${absent}`);
  return { groups, json: values.json };
}

const { groups, json } = await plan().catch((error) => {
  console.error(`${error.message}\nusage: ${USAGE}`);
  process.exit(2);
});

const results = [];
for (const { peers, ...job } of groups) {
  const rows = peers.map((peer) => ({ peer, ...runChild({ ...job, peer }) }));
  results.push(...rows.map((row) => ({ ...job, ...row })));
  const title = job.size ? `${job.workload} (size ${job.size}, seed ${job.seed})` : job.workload;
  const tables = [rows, ratios(rows)].filter((list) => list.length).map(table);
  if (!json) console.log(`${[title, ...tables].join("\n\n")}\n`);
}
if (json) console.log(JSON.stringify({ node: process.version, results }, null, 2));

import type { EntityDescription, PluginDescription, WorldDump } from "../../world/inspect.ts";
import { defineCliCommand } from "../command.ts";
import { TIMEOUT_OPTION } from "../game-process.ts";
import { DEFAULT_SEED, DEFAULT_TICKS, simulate, type Simulation } from "../simulation.ts";

const section = (title: string, lines: string[]) => [title, ...lines.map((line) => `  ${line}`)].join("\n");
const traitLines = (traits: object) =>
  Object.entries(traits).map(([name, row]) => `${name} ${JSON.stringify(row)}`);
const pluginLine = ({ name, source, description }: PluginDescription) =>
  `${name} (${source})${description && `: ${description}`}`;

const dumpSections = ({ plugins, traits, entities }: WorldDump) => [
  section("Plugins", plugins.map(pluginLine)),
  section("The world", traitLines(traits)),
  ...entities.map((entity) => section(`Entity ${entity.id}`, traitLines(entity.traits))),
];

const entitySections = ({ id, traits, plugins }: EntityDescription) => [
  section(`Entity ${id}`, traitLines(traits)),
  section("Its plugins", plugins.filter((plugin) => plugin.traits.length > 0).map(pluginLine)),
];

function profileSection({ systems, meanMs }: Simulation["profile"]): string {
  const rows = [...systems.toSorted((one, other) => other.meanMs - one.meanMs), { name: "in all", meanMs }];
  const lines = rows.map((row) => `${(row.meanMs * 1000).toFixed(1).padStart(9)}  ${row.name}`);
  return section("Microseconds a tick", lines);
}

const botLine = ({ id, corrections, replays, bytesReceived }: Simulation["bots"][number]) =>
  `entity ${id}${replays === undefined ? "" : `: ${corrections} corrections in ${replays} replays, ${bytesReceived} bytes received`}`;

export default defineCliCommand({
  usage: "[scene]",
  details:
    "Bots wander, unless src/bot.ts plays them. With --latency or --jitter, each joins a room from a page of her own.",
  options: {
    ticks: { type: "number", default: DEFAULT_TICKS, description: "How many to step; 60 make a second" },
    seed: { type: "number", default: DEFAULT_SEED, description: "The same seed gives the same hash" },
    bots: { type: "number", description: "How many players; 1 in a game that lists characters()" },
    bot: { type: "string", value: "file", description: "What plays them, in place of src/bot.ts" },
    latency: { type: "number", value: "ms", description: "Each way, between a page and the room" },
    jitter: { type: "number", value: "ms", description: "How much the latency varies" },
    entity: { type: "string", value: "id|name", description: "Describe one entity in place of the dump" },
    dump: { type: "boolean", default: true, description: "Print the dump; --no-dump leaves it out" },
    record: { type: "string", value: "file", description: "Write a recording to this new file" },
    timeout: TIMEOUT_OPTION,
  },
  async run({ args: [scene], options: { latency, jitter, timeout, dump, ...rest } }, context) {
    const result = await simulate(
      { ...rest, scene, latencyMs: latency, jitterMs: jitter, timeoutSeconds: timeout },
      context,
    );
    return { ...result, dump: dump && !result.entity ? result.dump : undefined };
  },
  print: ({ scene, ticks, seed, hash, ticksPerSecond, bots, profile, dump, entity }) =>
    [
      ...(dump ? dumpSections(dump) : []),
      ...(entity ? entitySections(entity) : []),
      ...(bots.length > 0 ? [section("Bots", bots.map(botLine))] : []),
      profileSection(profile),
      `${scene}: ${ticks} ticks from seed ${seed}, at ${ticksPerSecond} a second.\nHash ${hash}`,
    ].join("\n\n"),
});

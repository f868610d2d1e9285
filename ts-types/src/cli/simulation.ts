// The operations behind `stepwell simulate`, and the MCP tools `simulate`, `dump` and `describe_entity`.
import { resolve } from "node:path";
import { StepwellError, wrongArgument } from "../errors.ts";
import type { EntityDescription, WorldDump } from "../world/inspect.ts";
import type { ResultOf } from "./child/jobs.ts";
import type { SimulateRequest } from "./child/simulate.ts";
import type { Context } from "./command.ts";
import { runGame } from "./game-process.ts";
import { fileIn, findScene } from "./scenes.ts";

export const DEFAULT_TICKS = 600;
export const DEFAULT_SEED = 1;
export const LOG_CHARACTERS = 8000;
const RANGES = {
  ticks: [0, 100_000_000],
  bots: [0, 1000],
  latencyMs: [0, 2000],
  jitterMs: [0, 2000],
  timeoutSeconds: [1, 86_400],
} as const;

export interface SimulateOptions extends Partial<SimulateRequest> {
  readonly timeoutSeconds?: number;
}

export type Simulation = ResultOf<"simulate"> & {
  /** The end of what the game printed. */
  readonly logs: string;
};

export async function simulate(options: SimulateOptions, context: Context): Promise<Simulation> {
  for (const [name, [least, most]] of Object.entries(RANGES)) {
    const value = options[name as keyof typeof RANGES] ?? least;
    if (!Number.isInteger(value) || value < least || value > most)
      throw wrongArgument(name, `a whole number from ${least} to ${most}`, value);
  }
  const { ticks = DEFAULT_TICKS, seed = DEFAULT_SEED, timeoutSeconds, ...rest } = options;
  const { folder, scene } = findScene(context.cwd, options.scene);
  const bot = options.bot && fileIn(folder, context.cwd, options.bot);
  if (options.bot && !bot)
    throw new StepwellError("no-bot", `there is no file ${options.bot}: give a bot's path`);

  let logs = "";
  function log(text: string): void {
    logs = (logs + text).slice(-LOG_CHARACTERS);
    context.log?.(text);
  }
  const request = {
    ...rest,
    scene,
    ticks,
    seed,
    bot,
    record: rest.record && resolve(context.cwd, rest.record),
  };
  const result = await runGame("simulate", request, { ...context, folder, timeoutSeconds, log });
  return { ...result, logs };
}

export const dump = async (options: SimulateOptions, context: Context): Promise<WorldDump> =>
  (await simulate(options, context)).dump;

/** `entity` is an id, or a name that the scene gave. */
export const describeEntity = async (
  options: SimulateOptions & { entity: number | string },
  context: Context,
): Promise<EntityDescription> => (await simulate(options, context)).entity!;

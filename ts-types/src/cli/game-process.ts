// Starts a game in a process of its own, and turns however that ends into a result or an error.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { StepwellError } from "../errors.ts";
import type { JobName, RequestOf, ResultOf } from "./child/jobs.ts";
import type { Order } from "./child/main.ts";
import { CHANNEL, type Message } from "./child/messages.ts";
import type { Context } from "./command.ts";
import { needPackage } from "./installed.ts";

const TIMEOUT_SECONDS = 30;
export const TIMEOUT_OPTION = {
  type: "number",
  value: "seconds",
  default: TIMEOUT_SECONDS,
  description: "Stop a game that makes no progress for this long",
} as const;
/** Node's exit code when a top-level await can never settle. */
const UNSETTLED = 13;
/** React Three Fiber's build for Node sets this warning off, and no game can do anything about it. */
const QUIET = "--disable-warning=THREE_CJS_DEPRECATED";

export interface ProcessOptions extends Omit<Context, "cwd"> {
  readonly folder: string;
  /** How long the game may go without loading a file or ending a tick. */
  readonly timeoutSeconds?: number;
  readonly production?: boolean;
  readonly onFile?: (file: string) => void;
}

export interface GameProcess<Result> {
  readonly result: Promise<Result>;
  /** Never rejects. It gives the error that ended the process, if one did. */
  readonly ended: Promise<Error | undefined>;
  /** Asks a room to close. */
  stop(): void;
}

function endedEarly(code: number | null, signal: string | null): StepwellError {
  if (code === UNSETTLED)
    return new StepwellError(
      "game-hung",
      "the game waits for a promise that never settles: look at what it awaits",
    );
  const how = signal ? `was ended by ${signal}` : `exited with code ${code}`;
  const fix = "look in its log for a call of process.exit, or for memory that ran out";
  return new StepwellError("game-failed", `the game's process ${how}: ${fix}`);
}

/** A process that is killed, by anyone, may leave half a line. */
function parseMessage(line: string): Message | undefined {
  try {
    return JSON.parse(line) as Message;
  } catch {
    return undefined;
  }
}

export function startGame<Name extends JobName>(
  job: Name,
  request: RequestOf<Name>,
  options: ProcessOptions,
): GameProcess<ResultOf<Name>> {
  const { folder, timeoutSeconds = TIMEOUT_SECONDS, production, signal } = options;
  const order: Order = { job, request, timeoutSeconds };
  const program = join(needPackage(folder, "stepwell"), "dist/cli/child/main.js");
  const child = spawn(process.execPath, [QUIET, program, JSON.stringify(order)], {
    cwd: folder,
    env: { ...process.env, NODE_ENV: production ? "production" : "development" },
    stdio: ["pipe", "pipe", "pipe", "pipe"],
    signal,
    killSignal: "SIGKILL",
  });
  child.stdin.on("error", () => {}); // It has ended already, which `ended` reports.
  for (const output of [child.stdout, child.stderr])
    output.setEncoding("utf8").on("data", (text: string) => options.log?.(text));

  const { promise: result, resolve, reject } = Promise.withResolvers<ResultOf<Name>>();
  let [answered, failure]: [boolean, Error?] = [false];
  createInterface(child.stdio[CHANNEL] as Readable).on("line", (line) => {
    const message = parseMessage(line);
    if (!message) return;
    if ("progress" in message) options.progress?.(message.progress);
    else if ("file" in message) options.onFile?.(message.file);
    else if ("error" in message) failure ??= new StepwellError(message.error.code, message.error.message);
    else {
      answered = true;
      resolve(message.result as ResultOf<Name>);
    }
  });
  const ended = once(child, "close").then(
    ([code, killedBy]) => failure ?? (answered && code === 0 ? undefined : endedEarly(code, killedBy)),
    (error: Error) => error,
  );
  void ended.then(reject);
  return { result, ended, stop: () => child.stdin.end() };
}

/** A job's result, once all that the game printed has been heard. */
export async function runGame<Name extends JobName>(
  job: Name,
  request: RequestOf<Name>,
  options: ProcessOptions,
): Promise<ResultOf<Name>> {
  const { result, ended } = startGame(job, request, options);
  return (await Promise.all([result, ended]))[0];
}

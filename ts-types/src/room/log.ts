// A host's log. No entry holds credentials, a player's id or an address.
import { inspect } from "node:util";
import { StepwellError, wrongArgument } from "../errors.ts";

const LEVELS = ["info", "warn", "error"] as const;
/** A system that throws does so on every tick. */
const REPEAT_MS = 5000;

export type LogLevel = (typeof LEVELS)[number];

export interface LogEntry {
  /** As in ISO 8601. */
  readonly time: string;
  readonly level: LogLevel;
  /** Stable between releases, such as `"room-opened"`. */
  readonly event: string;
  readonly [field: string]: string | number | boolean | undefined;
}

export type LogOption = LogLevel | false | ((entry: LogEntry) => void);
export type Log = (level: LogLevel, event: string, fields?: Partial<LogEntry>) => void;

export function createLog(option: LogOption = "warn"): Log {
  if (option === false) return () => {};
  if (typeof option !== "function" && !LEVELS.includes(option))
    throw wrongArgument("log", '"info", "warn", "error", false or a function', option);
  const lowest = typeof option === "function" ? 0 : LEVELS.indexOf(option);
  const write = typeof option === "function" ? option : print;
  return (level, event, fields) => {
    if (LEVELS.indexOf(level) < lowest) return;
    const entry = { time: new Date().toISOString(), level, event, ...fields };
    try {
      write(entry);
    } catch (error) {
      // A broken logger must not stop a tick or a drain.
      print({ ...entry, logError: String(error) });
    }
  };
}

/** JSON escapes whatever a player got into an error's message, so it cannot forge a line. */
const print = (entry: LogEntry) => console.error(JSON.stringify(entry));

/** Logs rooms' errors, each at most once in a while. */
export function errorLog(log: Log): (error: unknown, room: string) => void {
  const recent = new Set<string>();
  return (error, room) => {
    const message = error instanceof Error ? error.message : inspect(error);
    const key = `${room} ${message}`;
    if (recent.has(key)) return;
    recent.add(key);
    setTimeout(() => recent.delete(key), REPEAT_MS).unref();
    const code = error instanceof StepwellError ? error.code : undefined;
    const { stack, cause } = error instanceof Error ? error : ({} as Partial<Error>);
    log("error", "error", {
      room,
      code,
      message,
      stack,
      cause: cause instanceof Error ? cause.stack : undefined,
    });
  };
}

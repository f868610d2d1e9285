// What a command is: its arguments and options, the operation that it calls, and its result in words.

export interface Option {
  /** A number is a whole one, zero or more. */
  readonly type: "string" | "number" | "boolean";
  readonly description: string;
  /** What `--help` shows after its name: `folder` gives `--into <folder>`. */
  readonly value?: string;
  readonly default?: string | number | boolean;
  /** It may be given many times, and is read as a list. */
  readonly multiple?: boolean;
}

export type Options = Readonly<Record<string, Option>>;

type Single<Given extends Option> = { string: string; number: number; boolean: boolean }[Given["type"]];
type ValueOf<Given extends Option> = Given extends { multiple: true }
  ? Single<Given>[]
  : Given extends { default: unknown } | { type: "boolean" }
    ? Single<Given>
    : Single<Given> | undefined;

/** What every operation is handed, by the command line and by the MCP server alike. */
export interface Context {
  /** The folder that it was asked from. */
  readonly cwd: string;
  /** Says what long work is doing now, in a few words. */
  readonly progress?: (line: string) => void;
  /** Hears what a game prints. */
  readonly log?: (text: string) => void;
  /** Stops the work. */
  readonly signal?: AbortSignal;
}

export interface Command<Given extends Options = Options, Result = unknown> {
  /** Its arguments: `<folder>` must be given, `[scene]` may be, and `[lines...]` takes the rest. */
  readonly usage?: string;
  /** What `--help` says after the summary. */
  readonly details?: string;
  readonly options?: Given;
  /** Gives plain data, which `--json` prints. It prints nothing, and fails with a `StepwellError`. */
  run(
    given: { args: string[]; options: { [Name in keyof Given]: ValueOf<Given[Name]> } },
    context: Required<Context>,
  ): Promise<Result>;
  /** The result, for a person. */
  print(result: Result): string;
  /** Whether a result is bad news, such as a conflict or a failed check. The exit code is then 1. */
  failed?(result: Result): boolean;
}

export const defineCliCommand = <const Given extends Options, Result>(command: Command<Given, Result>) =>
  command as unknown as Command;

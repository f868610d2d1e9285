// What the server's tools have in common: the game that they work on, and how they answer.
import { resolve } from "node:path";
import type { CallToolResult, McpServer, ServerContext } from "../bundled/mcp.ts";
import { z } from "../bundled/zod.ts";
import type { Context } from "../cli/command.ts";
import { LOG_CHARACTERS } from "../cli/simulation.ts";
import { StepwellError } from "../errors.ts";

export const game = z
  .string()
  .optional()
  .describe("The game's folder. Unless given, the one that new_game last made, or else the server's own.");

/** Its `cwd` is the folder that the call is about. */
export type Call = Required<Context>;

interface Tool<Shape extends z.ZodRawShape> {
  readonly description: string;
  readonly input: Shape;
  /** Whether it leaves the game's files as they are. */
  readonly readOnly?: boolean;
  /** A result whose `ok` is false is an error. */
  run(input: z.output<z.ZodObject<Shape>>, call: Call): Promise<object>;
}

function answer(value: object, isError: boolean): CallToolResult {
  const text = JSON.stringify(value);
  return {
    content: [{ type: "text", text }],
    structuredContent: JSON.parse(text) as Record<string, unknown>,
    isError,
  };
}

function progressOf({ mcpReq }: ServerContext): Call["progress"] {
  const progressToken = mcpReq._meta?.progressToken;
  let count = 0;
  return (message) => {
    if (progressToken === undefined) return;
    const params = { progressToken, progress: ++count, message };
    // A client that has gone needs no news.
    mcpReq.notify({ method: "notifications/progress", params }).catch(() => {});
  };
}

export class Tools {
  /** Where the server was started. A folder in a call is relative to it. */
  readonly home: string;
  /** The folder of a call that names none. */
  current: string;
  readonly #server: McpServer;

  constructor(server: McpServer, home: string) {
    this.#server = server;
    this.home = this.current = home;
  }

  add<Shape extends z.ZodRawShape>(name: string, tool: Tool<Shape>): void {
    const { description, input, readOnly = false } = tool;
    const inputSchema = z.strictObject<z.ZodRawShape>(input);
    const annotations = { readOnlyHint: readOnly, destructiveHint: false };
    this.#server.registerTool(name, { description, inputSchema, annotations }, (given, request) =>
      this.#call(tool, given, request),
    );
  }

  async #call(
    tool: Tool<z.ZodRawShape>,
    { game, ...given }: Record<string, unknown>,
    request: ServerContext,
  ) {
    let logs = "";
    const call: Call = {
      cwd: typeof game === "string" ? resolve(this.home, game) : this.current,
      signal: request.mcpReq.signal,
      progress: progressOf(request),
      log: (text) => (logs = (logs + text).slice(-LOG_CHARACTERS)),
    };
    try {
      const result = await tool.run(given, call);
      return answer(result, "ok" in result && result.ok === false);
    } catch (error) {
      const code = error instanceof StepwellError ? error.code : "internal";
      return answer({ error: { code, message: (error as Error).message }, logs: logs || undefined }, true);
    }
  }
}

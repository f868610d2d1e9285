import type { Command } from "./command.ts";

interface Listing {
  readonly summary: string;
  readonly load: () => Promise<{ default: Command }>;
}

/** Every command, in the order that `--help` lists them. */
export const COMMANDS: Readonly<Record<string, Listing>> = {};

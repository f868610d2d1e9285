// What a game's process tells the one that started it: lines of JSON, on a descriptor that no log reaches.
import { writeFileSync } from "node:fs";

export const CHANNEL = 3;

export type Message =
  | { readonly progress: string }
  /** A file of the game's that it has loaded. */
  | { readonly file: string }
  | { readonly result: unknown }
  | { readonly error: { readonly code: string; readonly message: string } };

/** It throws once nobody is listening, which ends a process that was left behind. */
export function tell(message: Message): void {
  // The reader ends a line at these two as well, and JSON leaves them as they are.
  const line = JSON.stringify(message).replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029");
  writeFileSync(CHANNEL, `${line}\n`);
}

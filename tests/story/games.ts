import type { CommandResult, StepwellError } from "stepwell";
import type { TestPage, TestRoom } from "stepwell/testing";

export { at, build, heard, positionOf } from "../rules/games.ts";

/** Pages at a 150 ms round trip, each playing by the time that this returns. */
export function join(room: TestRoom, count: number): TestPage[] {
  const pages = Array.from({ length: count }, () => room.join({ latencyMs: 75 }));
  room.step(60);
  return pages;
}

/** Steps until a command has been answered. */
export function answer(game: { step(ticks: number): void }, sent: Promise<CommandResult>, ticks = 1) {
  game.step(ticks);
  return sent;
}

export const refused = (reason: string) => ({ ok: false, reason });

export function thrownBy(act: () => unknown): StepwellError & { system?: string } {
  try {
    act();
  } catch (error) {
    return error as StepwellError;
  }
  throw new Error("nothing was thrown");
}

"use client";
import { buildScene } from "../world/create.ts";
import { forkRandom, random } from "../world/random.ts";
import { useSession } from "./context.ts";
import type { Session } from "./session.ts";

/** What each stream has given, as React may render a component any number of times. */
const drawn = new WeakMap<Session, Map<string, number[]>>();

function numbersOf(session: Session, name: string): () => number {
  const stream = forkRandom(session.world, name);
  let count = 0;
  return () => {
    const numbers = drawn.getOrInsert(session, new Map()).getOrInsert(`${session.resets} ${name}`, []);
    while (numbers.length <= count) numbers.push(buildScene(session.world, () => random(stream)));
    return numbers[count++];
  };
}

/** Gives numbers from 0 up to 1 that are the same, in the same order, on every render, every page and the room. */
export const useRandom = (name: string): (() => number) => numbersOf(useSession(), name);

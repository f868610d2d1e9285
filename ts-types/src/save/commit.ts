// One write, tried until the store gives an answer.
import { StepwellError } from "../errors.ts";
import { messageOf } from "./format.ts";
import { sleep } from "./sleep.ts";
import type { SaveChange, SaveStore } from "./store.ts";

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 3000;

/** Gives the keys that now have another owner: none if it was written. `failed` throws to give up. */
export async function commit(
  store: SaveStore,
  changes: readonly SaveChange[],
  failed: (error: StepwellError) => void,
): Promise<string[]> {
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    try {
      if (await store.write(changes)) return [];
      const stored = await store.read(changes.map(({ key }) => key));
      // An earlier try landed, and only its answer was lost.
      if (changes.some(({ revision }, index) => stored[index]?.revision === revision)) return [];
      const lost = changes.filter(({ expected }, index) => stored[index]?.revision !== expected);
      if (lost.length > 0) return lost.map(({ key }) => key);
      throw new Error("it refused revisions that it holds");
    } catch (cause) {
      failed(
        new StepwellError("save-failed", `the store failed to write a save: ${messageOf(cause)}`, { cause }),
      );
    }
    await sleep(pause);
  }
}

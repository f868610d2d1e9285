// `stream`, with movers whose next place cannot be told from their last ones.
import { streamWithTurns } from "../scenes.mjs";
import { peersFor } from "./stream.mjs";

export { defaultSize } from "./stream.mjs";
export const peers = peersFor(streamWithTurns);

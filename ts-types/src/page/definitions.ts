import { events } from "../define/event.ts";
import { traits } from "../define/trait.ts";
import type { Schema } from "../generated/bindings.ts";
import type { Store } from "../world/store.ts";

/** Takes in every trait and event defined so far, so that the welcome can compare them by name. */
export function takeInDefinitions(store: Store): void {
  const streamed = ({ audience }: Schema) => audience === "everyone" || audience === "owner";
  // A page needs its secret ones too, to notice a room that streams a trait of the same name.
  for (const { name } of traits.schemas()) store.tableOf(traits.get(name)!);
  for (const schema of events.schemas().filter(streamed)) store.call.takeInEvent(schema);
}

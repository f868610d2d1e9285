// What `stepwell/inventory` gives a scene, as children of `<Entity>`.
import { BagTrait, LootTrait } from "../../generated/handles.ts";
import { behaviourOf } from "../../react/behaviour.tsx";

export const Loot = /* @__PURE__ */ behaviourOf("inventory", LootTrait);
/** Gives an entity a bag of its own. */
export const Bag = /* @__PURE__ */ behaviourOf("inventory", BagTrait);

import { definePlugin } from "stepwell";
import { defineBehaviour } from "stepwell/behaviours";

export const FeatureTrait = defineBehaviour("feature", {
  fields: { seconds: 0 },
  // Runs in the room on each tick, for each entity that holds the trait.
  update(step, _entity, row) {
    row.seconds += step.deltaSeconds;
  },
});

/** A child of the <Entity> that is to behave this way. Its props are the trait's fields. */
export const Feature = FeatureTrait.component;

export const feature = definePlugin({
  name: "feature",
  description: "Description",
  traits: [FeatureTrait],
  systems: { rules: { update: FeatureTrait.system } },
});

import { registerItem } from "stepwell/inventory";

// Give it a `use`, such as { heal: 25 }, or an `equip`, such as { slot: "hand" }.
export const feature = registerItem("feature", {
  label: "Feature",
  description: "Description",
  maxStack: 10,
});

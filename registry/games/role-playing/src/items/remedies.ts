import { registerItem } from "stepwell/inventory";

export const MOONFLOWER = "moonflower";
export const TONIC = "moon-tonic";

registerItem(MOONFLOWER, {
  label: "Moonflower",
  description: "It grows in the glade, north of the village.",
  maxStack: 9,
  data: { icon: "✿", color: "#a9d8ff" },
});

registerItem(TONIC, {
  label: "Moon tonic",
  description: "Restores 50 health.",
  maxStack: 5,
  use: { heal: 50 },
  data: { icon: "♥", color: "#ff8fa8" },
});

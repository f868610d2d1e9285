export const AREAS = [
  "top-left",
  "top",
  "top-right",
  "center",
  "bottom-left",
  "bottom",
  "bottom-right",
] as const;
export type HudArea = (typeof AREAS)[number] | "over";

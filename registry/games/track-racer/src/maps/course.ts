export const WIDTH = 10;

export const POINTS = [
  [0, 0.5, 60],
  [45, 0.5, 58],
  [75, 3, 30],
  [60, 8, -5],
  [70, 10, -45],
  [30, 6, -65],
  [-5, 2, -35],
  [-45, 5, -60],
  [-78, 3, -25],
  [-70, 0.5, 30],
  [-42, 0.5, 58],
] as const;

export interface Feature {
  /** A pad speeds a kart up, and a barrier slows it. One that is in the air meets neither. */
  readonly kind: "pad" | "barrier";
  readonly distance: number;
  /** Of its middle, to the right of the track's. */
  readonly lateral: number;
}

export const FEATURE_WIDTH = 3.4;

export const FEATURES: readonly Feature[] = [
  { kind: "pad", distance: 40, lateral: -2.5 },
  { kind: "barrier", distance: 85, lateral: 0 },
  { kind: "pad", distance: 130, lateral: 2.5 },
  { kind: "barrier", distance: 180, lateral: 2.5 },
  { kind: "barrier", distance: 225, lateral: -1 },
  { kind: "pad", distance: 270, lateral: -2.5 },
  { kind: "barrier", distance: 320, lateral: -2.5 },
  { kind: "pad", distance: 370, lateral: 2.5 },
  { kind: "barrier", distance: 420, lateral: 1 },
];

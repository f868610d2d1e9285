// Settings shared by both navigation peers.
import { CHASER } from "../scenes.mjs";

export const BAKE = {
  cellSize: 0.2,
  cellHeight: 0.1,
  radiusCells: 2,
  heightCells: 18,
  climbCells: 4,
  slopeDegrees: 45,
  minRegionSide: 8,
  mergeRegionSide: 20,
  maxEdgeCells: 60,
  maxErrorCells: 1.3,
  polygonVertices: 6,
  detailStepCells: 6,
  detailErrorCells: 2,
  snap: 2, // Metres searched around a point for the nearest polygon.
};

export const STEERING = {
  radius: CHASER.radius,
  height: CHASER.height,
  maxSpeed: CHASER.speed,
  maxAcceleration: CHASER.acceleration,
  collisionQueryRange: 4 * CHASER.radius,
  separationWeight: 1,
};

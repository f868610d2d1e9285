// recast-navigation: navmesh baking and the Detour crowd.
import { Crowd, init } from "recast-navigation";
import { generateSoloNavMesh } from "recast-navigation/generators";
import { CHASER, DT } from "../scenes.mjs";
import { BAKE, STEERING } from "./navigation.mjs";

const ANTICIPATE_TURNS = 1;
const SEPARATION = 4;
const TARGET_VALID = 2;

await init();

export function bake({ positions, indices }) {
  const { success, navMesh, error } = generateSoloNavMesh(positions, indices, {
    cs: BAKE.cellSize,
    ch: BAKE.cellHeight,
    walkableRadius: BAKE.radiusCells,
    walkableHeight: BAKE.heightCells,
    walkableClimb: BAKE.climbCells,
    walkableSlopeAngle: BAKE.slopeDegrees,
    minRegionArea: BAKE.minRegionSide,
    mergeRegionArea: BAKE.mergeRegionSide,
    maxEdgeLen: BAKE.maxEdgeCells,
    maxSimplificationError: BAKE.maxErrorCells,
    maxVertsPerPoly: BAKE.polygonVertices,
    detailSampleDist: BAKE.detailStepCells,
    detailSampleMaxError: BAKE.detailErrorCells,
  });
  if (!success) throw new Error(error);
  return { navMesh, polygons: navMesh.getTile(0).header().polyCount() };
}

export function createCrowd(navMesh, spawns) {
  const crowd = new Crowd(navMesh, { maxAgents: spawns.length, maxAgentRadius: CHASER.radius });
  const params = { ...STEERING, updateFlags: ANTICIPATE_TURNS | SEPARATION };
  const list = spawns.map(([x, y, z]) => crowd.addAgent({ x, y, z }, params));
  const search = { halfExtents: { x: BAKE.snap, y: BAKE.snap, z: BAKE.snap } };
  return {
    locate([x, y, z]) {
      const { nearestRef, nearestPoint: p } = crowd.navMeshQuery.findNearestPoly({ x, y, z }, search);
      return nearestRef ? { ref: nearestRef, point: [p.x, p.y, p.z] } : null;
    },
    // The raw calls skip a polygon search per request and an object per read.
    chase: (i, goal) => crowd.raw.requestMoveTarget(list[i].agentIndex, goal.ref, goal.point),
    step: () => crowd.update(DT),
    read(i, position, id) {
      const { raw } = list[i];
      position.x[id] = raw.get_npos(0);
      position.y[id] = raw.get_npos(1);
      position.z[id] = raw.get_npos(2);
    },
    hasPath: (i) => list[i].raw.targetState === TARGET_VALID,
  };
}

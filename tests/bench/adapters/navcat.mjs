// navcat: navmesh baking and its crowd.
import { createFindNearestPolyResult, DEFAULT_QUERY_FILTER, findNearestPoly } from "navcat";
import { crowd, generateSoloNavMesh } from "navcat/blocks";
import { CHASER, DT } from "../scenes.mjs";
import { BAKE, STEERING } from "./navigation.mjs";

export function bake(triangles) {
  const { navMesh, intermediates } = generateSoloNavMesh(triangles, {
    cellSize: BAKE.cellSize,
    cellHeight: BAKE.cellHeight,
    walkableRadiusVoxels: BAKE.radiusCells,
    walkableRadiusWorld: BAKE.radiusCells * BAKE.cellSize,
    walkableHeightVoxels: BAKE.heightCells,
    walkableHeightWorld: BAKE.heightCells * BAKE.cellHeight,
    walkableClimbVoxels: BAKE.climbCells,
    walkableClimbWorld: BAKE.climbCells * BAKE.cellHeight,
    walkableSlopeAngleDegrees: BAKE.slopeDegrees,
    borderSize: 0,
    minRegionArea: BAKE.minRegionSide ** 2,
    mergeRegionArea: BAKE.mergeRegionSide ** 2,
    maxEdgeLength: BAKE.maxEdgeCells,
    maxSimplificationError: BAKE.maxErrorCells,
    maxVerticesPerPoly: BAKE.polygonVertices,
    detailSampleDistance: BAKE.detailStepCells * BAKE.cellSize,
    detailSampleMaxError: BAKE.detailErrorCells * BAKE.cellHeight,
  });
  return { navMesh, polygons: intermediates.polyMesh.nPolys };
}

export function createCrowd(navMesh, spawns) {
  const { ANTICIPATE_TURNS, SEPARATION } = crowd.CrowdUpdateFlags;
  const halfExtents = [BAKE.snap, BAKE.snap, BAKE.snap];
  const group = crowd.create(CHASER.radius);
  group.agentPlacementHalfExtents = halfExtents;
  const params = {
    ...STEERING,
    updateFlags: ANTICIPATE_TURNS | SEPARATION,
    queryFilter: DEFAULT_QUERY_FILTER,
  };
  const ids = spawns.map((position) => crowd.addAgent(group, navMesh, [...position], params));
  const list = ids.map((id) => group.agents[id]);
  return {
    locate(point) {
      const found = findNearestPoly(
        createFindNearestPolyResult(),
        navMesh,
        point,
        halfExtents,
        DEFAULT_QUERY_FILTER,
      );
      return found.success ? found : null;
    },
    chase: (i, goal) => crowd.requestMoveTarget(group, ids[i], goal.nodeRef, goal.position),
    step: () => crowd.update(group, navMesh, DT),
    read(i, position, id) {
      const p = list[i].position;
      position.x[id] = p[0];
      position.y[id] = p[1];
      position.z[id] = p[2];
    },
    hasPath: (i) => list[i].targetState === crowd.AgentTargetState.VALID,
  };
}

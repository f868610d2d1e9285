// The calls that <Game> and <Instances> make on each frame.
import {
  createGameWorld,
  createQuery,
  drawMatrices,
  loadEngine,
  rememberPoses,
  TransformTrait,
  VelocityTrait,
} from "stepwell";

await loadEngine();
const drawn = createQuery(TransformTrait);

export function create(movers, mesh) {
  const world = createGameWorld();
  for (const { position, velocity, spin } of movers)
    world.spawn(TransformTrait({ position }), VelocityTrait({ linear: velocity, angular: [0, spin, 0] }));
  return {
    remember: () => rememberPoses(world),
    move: () => world.step(),
    fill(alpha) {
      mesh.count = drawMatrices(world, drawn, alpha, mesh.instanceMatrix.array);
      mesh.instanceMatrix.needsUpdate = true;
    },
  };
}

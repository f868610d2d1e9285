// Rapier: the level, character movement and rigid bodies.
import { BODY, CHARACTER, DT, GRAVITY } from "../scenes.mjs";

const SKIN = 0.02;
const NUDGE = 0.005; // The default, 0.0001, snags on this level and takes nearly twice as long.
const LEVEL_GROUPS = 0x0001_ffff;
const CHARACTER_GROUPS = 0x0002_0001; // Meets the level only.

export async function load(packageName) {
  const { default: R } = await import(packageName);
  await R.init();
  return { characters: (scene) => characters(R, scene), bodies: (scene) => bodies(R, scene) };
}

function createWorld(R, { terrain, boxes }) {
  const world = new R.World({ x: 0, y: -GRAVITY, z: 0 });
  world.timestep = DT;
  world.maxCcdSubsteps = 0; // No continuous collision detection, as in Jolt's default.
  const add = (desc) =>
    world.createCollider(desc.setCollisionGroups(LEVEL_GROUPS).setFriction(BODY.friction));
  add(R.ColliderDesc.trimesh(terrain.positions, terrain.indices, R.TriMeshFlags.FIX_INTERNAL_EDGES));
  for (const {
    centre,
    half,
    rotation: [x, y, z, w],
  } of boxes) {
    add(
      R.ColliderDesc.cuboid(...half)
        .setTranslation(...centre)
        .setRotation({ x, y, z, w }),
    );
  }
  return world;
}

/** `world.step()` without its JS sweep over every object, which only soft bodies need. */
function step(w) {
  w.physicsPipeline.step(
    w.gravity,
    w.integrationParameters,
    w.islands,
    w.broadPhase,
    w.narrowPhase,
    w.bodies,
    w.colliders,
    w.softBodies,
    w.impulseJoints,
    w.multibodyJoints,
    w.ccdSolver,
  );
}

function characters(R, { level, spawns }) {
  const { radius, height, stepUp, snap, maxSlope, jumpSpeed } = CHARACTER;
  const world = createWorld(R, level);
  const controller = world.createCharacterController(SKIN);
  controller.enableAutostep(stepUp, 0.1, false);
  controller.enableSnapToGround(snap);
  controller.setMaxSlopeClimbAngle(maxSlope);
  controller.setMinSlopeSlideAngle(maxSlope);
  controller.setNormalNudgeFactor(NUDGE);

  // Colliders without bodies: a move takes effect at once, so a replay needs no world step.
  const colliders = spawns.map(([x, y, z]) =>
    world.createCollider(
      R.ColliderDesc.capsule(height / 2 - radius, radius)
        .setTranslation(x, y + height / 2, z)
        .setCollisionGroups(CHARACTER_GROUPS),
    ),
  );
  world.step(); // Builds the tree that queries use.

  const delta = { x: 0, y: 0, z: 0 };
  const centre = { x: 0, y: 0, z: 0 };
  function place(i, state) {
    centre.x = state.x;
    centre.y = state.y + height / 2;
    centre.z = state.z;
    colliders[i].setTranslation(centre);
  }
  return {
    move(i, input, state) {
      if (state.grounded && state.vy <= 0) state.vy = input.jump ? jumpSpeed : 0;
      state.vy -= GRAVITY * DT;
      delta.x = input.x * DT;
      delta.y = state.vy * DT;
      delta.z = input.z * DT;
      controller.computeColliderMovement(colliders[i], delta, undefined, CHARACTER_GROUPS);
      controller.computedMovement(delta);
      state.x += delta.x;
      state.y += delta.y;
      state.z += delta.z;
      state.grounded = controller.computedGrounded();
      place(i, state);
    },
    step: () => step(world),
    save: () => null, // The controller keeps nothing between moves.
    restore: place,
  };
}

function bodies(R, scene) {
  const { half, density, friction, restitution } = BODY;
  const world = createWorld(R, scene.level);
  const list = scene.bodies.map(({ shape, position, velocity }) => {
    const body = world.createRigidBody(
      R.RigidBodyDesc.dynamic()
        .setTranslation(...position)
        .setLinvel(...velocity)
        .setCanSleep(false),
    );
    const desc = shape === "ball" ? R.ColliderDesc.ball(half) : R.ColliderDesc.cuboid(half, half, half);
    world.createCollider(desc.setDensity(density).setFriction(friction).setRestitution(restitution), body);
    return body;
  });
  return {
    step: () => step(world),
    read(i, position, rotation) {
      list[i].translation(position);
      list[i].rotation(rotation);
    },
    awake: () => list.filter((body) => !body.isSleeping()).length,
  };
}

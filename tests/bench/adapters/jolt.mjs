// Jolt: the level, character movement and rigid bodies.
// Setup objects are left to the end of the process; nothing is created per tick.
import { BODY, CHARACTER, DT, GRAVITY } from "../scenes.mjs";

const STATIC = 0;
const MOVING = 1;

export async function load(packageName) {
  const { default: init } = await import(packageName);
  const J = await init();
  return { characters: (scene) => characters(J, scene), bodies: (scene) => bodies(J, scene) };
}

function worldSettings(J) {
  const pairs = new J.ObjectLayerPairFilterTable(2);
  const layers = new J.BroadPhaseLayerInterfaceTable(2, 2);
  for (const layer of [STATIC, MOVING]) {
    pairs.EnableCollision(layer, MOVING);
    layers.MapObjectToBroadPhaseLayer(layer, new J.BroadPhaseLayer(layer));
  }
  const settings = new J.JoltSettings();
  settings.mMaxWorkerThreads = 0;
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = new J.ObjectVsBroadPhaseLayerFilterTable(layers, 2, pairs, 2);
  return settings;
}

function meshShape(J, { positions, indices }) {
  const vertices = new J.VertexList();
  for (let i = 0; i < positions.length; i += 3)
    vertices.push_back(new J.Float3(...positions.subarray(i, i + 3)));
  const triangles = new J.IndexedTriangleList();
  for (let i = 0; i < indices.length; i += 3) {
    triangles.push_back(new J.IndexedTriangle(...indices.subarray(i, i + 3), 0));
  }
  return new J.MeshShapeSettings(vertices, triangles, new J.PhysicsMaterialList()).Create().Get();
}

function createWorld(J, { terrain, boxes }) {
  const jolt = new J.JoltInterface(worldSettings(J));
  const system = jolt.GetPhysicsSystem();
  system.SetGravity(new J.Vec3(0, -GRAVITY, 0));
  const add = (shape, position, rotation) => {
    const settings = new J.BodyCreationSettings(
      shape,
      new J.RVec3(...position),
      new J.Quat(...rotation).Normalized(),
      J.EMotionType_Static,
      STATIC,
    );
    settings.mFriction = BODY.friction;
    system.GetBodyInterface().CreateAndAddBody(settings, J.EActivation_DontActivate);
  };
  add(meshShape(J, terrain), [0, 0, 0], [0, 0, 0, 1]);
  for (const { centre, half, rotation } of boxes) add(new J.BoxShape(new J.Vec3(...half)), centre, rotation);
  system.OptimizeBroadPhase();
  return { jolt, system };
}

function characters(J, { level, spawns }) {
  const { radius, height, stepUp, snap, maxSlope, jumpSpeed } = CHARACTER;
  const { jolt, system } = createWorld(J, level);
  const settings = new J.CharacterVirtualSettings();
  settings.mShape = new J.CapsuleShape(height / 2 - radius, radius);
  settings.mShapeOffset = new J.Vec3(0, height / 2, 0);
  settings.mSupportingVolume = new J.Plane(new J.Vec3(0, 1, 0), -radius);
  settings.mMaxSlopeAngle = maxSlope;
  const upright = new J.Quat(0, 0, 0, 1);
  const list = spawns.map((feet) => new J.CharacterVirtual(settings, new J.RVec3(...feet), upright, system));

  const update = new J.ExtendedUpdateSettings();
  update.mWalkStairsStepUp = new J.Vec3(0, stepUp, 0);
  update.mStickToFloorStepDown = new J.Vec3(0, -snap, 0);
  const gravity = new J.Vec3(0, -GRAVITY, 0);
  const velocity = new J.Vec3();
  const broadFilter = new J.DefaultBroadPhaseLayerFilter(jolt.GetObjectVsBroadPhaseLayerFilter(), MOVING);
  const layerFilter = new J.DefaultObjectLayerFilter(jolt.GetObjectLayerPairFilter(), MOVING);
  const bodyFilter = new J.BodyFilter();
  const shapeFilter = new J.ShapeFilter();
  const allocator = jolt.GetTempAllocator();
  const ON_GROUND = J.EGroundState_OnGround;

  return {
    move(i, input, state) {
      if (state.grounded && state.vy <= 0) state.vy = input.jump ? jumpSpeed : 0;
      state.vy -= GRAVITY * DT;
      const character = list[i];
      velocity.Set(input.x, state.vy, input.z);
      character.SetLinearVelocity(velocity);
      character.ExtendedUpdate(
        DT,
        gravity,
        update,
        broadFilter,
        layerFilter,
        bodyFilter,
        shapeFilter,
        allocator,
      );
      const position = character.GetPosition();
      state.x = position.GetX();
      state.y = position.GetY();
      state.z = position.GetZ();
      state.grounded = character.GetGroundState() === ON_GROUND;
    },
    step: () => jolt.Step(DT, 1),
    save(i) {
      const recorder = new J.StateRecorderImpl();
      list[i].SaveState(recorder);
      return recorder;
    },
    restore(i, state, recorder) {
      recorder.Rewind();
      list[i].RestoreState(recorder);
    },
  };
}

function bodies(J, scene) {
  const { half, density, friction, restitution } = BODY;
  const { jolt, system } = createWorld(J, scene.level);
  const shapes = { ball: new J.SphereShape(half), box: new J.BoxShape(new J.Vec3(half, half, half)) };
  for (const shape of Object.values(shapes)) shape.SetDensity(density);
  const upright = new J.Quat(0, 0, 0, 1);
  const list = scene.bodies.map(({ shape, position, velocity }) => {
    const settings = new J.BodyCreationSettings(
      shapes[shape],
      new J.RVec3(...position),
      upright,
      J.EMotionType_Dynamic,
      MOVING,
    );
    settings.mLinearVelocity = new J.Vec3(...velocity);
    settings.mFriction = friction;
    settings.mRestitution = restitution;
    settings.mLinearDamping = 0;
    settings.mAngularDamping = 0;
    settings.mAllowSleeping = false;
    const body = system.GetBodyInterface().CreateBody(settings);
    system.GetBodyInterface().AddBody(body.GetID(), J.EActivation_Activate);
    return body;
  });
  system.OptimizeBroadPhase();
  return {
    step: () => jolt.Step(DT, 1),
    read(i, position, rotation) {
      const p = list[i].GetPosition();
      position.x = p.GetX();
      position.y = p.GetY();
      position.z = p.GetZ();
      const q = list[i].GetRotation();
      rotation.x = q.GetX();
      rotation.y = q.GetY();
      rotation.z = q.GetZ();
      rotation.w = q.GetW();
    },
    awake: () => list.filter((body) => body.IsActive()).length,
  };
}

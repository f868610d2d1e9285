// A scene's elements, with nothing to draw on.
import { createRef, type ReactNode, Suspense, use } from "react";
import {
  castRay,
  ColliderTrait,
  ControlledTrait,
  definePlugin,
  defineTrait,
  type Entity as Handle,
  HiddenTrait,
  NameTrait,
  onEvent,
  sendCommand,
  TransformTrait,
  type World,
} from "stepwell";
import {
  behaviours,
  Chase,
  dealDamage,
  defineBehaviour,
  Health,
  HealthTrait,
  OccupiedTrait,
  Pickup,
  readWallet,
  Trigger,
} from "stepwell/behaviours";
import { characters } from "stepwell/characters";
import { countItem, inventory, Loot, registerItem } from "stepwell/inventory";
import { ConversationTrait, dialog, Npc, npcs, routines } from "stepwell/npcs";
import {
  CharacterSpawn,
  Entity,
  Look,
  traitComponent,
  useRandom,
  useTrait,
  useWorld,
  Velocity,
} from "stepwell/react";
import { createHeadlessGame, createTestRoom, placeCharacter, sendInput } from "stepwell/testing";
import { Track, TrackEnterEvent, TrackMover, tracks, TrackTrigger } from "stepwell/tracks";
import { Euler, Quaternion } from "three";
import { expect, test, vi } from "vitest";

const StageTrait = defineTrait("stage", { number: 0 });
const LampTrait = defineTrait("lamp", { watts: 40, lit: false });
const Lamp = traitComponent(LampTrait);
const RustTrait = defineBehaviour("rust", {
  fields: { depth: 0, rate: 1 },
  update: (_step, _entity, rust) => void (rust.depth += rust.rate),
});
const Rust = RustTrait.component;
const decay = definePlugin({ name: "decay", systems: { rules: { rust: RustTrait.system } } });
const plugins = [characters(), behaviours(), inventory(), npcs(), tracks(), decay];
registerItem("herb", { maxStack: 10 });

const named = (world: World, name: string) =>
  [...world.query(NameTrait)].find((entity) => entity.get(NameTrait)?.name === name)!;
const placeOf = (entity: Handle) =>
  Object.values(entity.get(TransformTrait)!.position).map((part) => Math.round(part * 100) / 100 + 0);
const heightAt = (world: World, x: number, z = 0) =>
  castRay(world, { origin: [x, 50, z], direction: [0, -1, 0] })?.point.y;

const Floor = () => (
  <Entity name="floor" position={[0, -0.5, 0]} collider="box">
    <mesh>
      <boxGeometry args={[60, 1, 60]} />
    </mesh>
  </Entity>
);

/** A game whose scene is rendered again for each stage. */
async function staged(scene: (stage: number) => ReactNode) {
  const Scene = () => scene(useTrait(useWorld(), StageTrait)?.number ?? 0);
  const game = await createHeadlessGame({ plugins, scene: Scene });
  const go = (number: number) => (game.world.set(StageTrait, { number }), game.step());
  return Object.assign(game, { go });
}

test("behaviours act on the entity around them", async () => {
  using game = await staged(() => (
    <>
      <Floor />
      <Entity name="wolf" position={[8, 0, 0]}>
        <Health maximum={60} />
        <Chase speed={6} reach={1.5} accepts={ControlledTrait} />
        <Rust rate={2} />
      </Entity>
      <Entity position={[0.5, 0, 0]}>
        <Pickup amount={5} />
      </Entity>
      <Entity position={[0, 0, 0.5]}>
        <Loot item="herb" count={3} />
      </Entity>
      <Entity name="gate">
        <Trigger radius={2} />
      </Entity>
    </>
  ));
  const [her, wolf] = [placeCharacter(game.world), named(game.world, "wolf")];
  expect(wolf.get(HealthTrait)).toMatchObject({ current: 60, maximum: 60 });
  game.step(180);
  expect([readWallet(her), countItem(her, "herb"), wolf.get(RustTrait)?.depth]).toEqual([5, 3, 360]);
  expect(placeOf(wolf)[0]).toBeLessThan(1.6);
  expect(named(game.world, "gate").has(OccupiedTrait)).toBe(true);
});

test("a behaviour writes only the props that change, and takes its trait with it", async () => {
  using game = await staged((stage) => (
    <Entity name="lamp">{stage < 3 && <Lamp lit watts={stage < 2 ? 60 : 100} />}</Entity>
  ));
  const lamp = named(game.world, "lamp");
  lamp.set(LampTrait, { lit: false, watts: 1 });
  game.go(1);
  expect(lamp.get(LampTrait)).toEqual({ lit: false, watts: 1 });
  game.go(2);
  expect(lamp.get(LampTrait)).toEqual({ lit: false, watts: 100 });
  game.go(3);
  expect([lamp.isAlive(), lamp.has(LampTrait)]).toEqual([true, false]);
});

test.each([
  [
    "behaviours()",
    <Entity key={0}>
      <Health />
    </Entity>,
  ],
  ["inside <Entity>", <Lamp key={0} />],
  [
    "inside <Track>",
    <Entity key={0}>
      <TrackMover />
    </Entity>,
  ],
  [
    "wats",
    <Entity key={0}>
      <Lamp {...({ wats: 1 } as object)} />
    </Entity>,
  ],
  ["has no mesh", <Entity key={0} collider="hull" />],
  ['box, sphere, hull, compound, mesh, not "cuboid"', <Entity key={0} collider={"cuboid" as "box"} />],
])("a mistake in a scene is named: %s", async (words, scene) => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  await expect(createHeadlessGame({ scene })).rejects.toThrow(words);
});

test("groups place an entity, and an entity carries those inside it", async () => {
  using game = await staged((stage) => (
    <group position={[10, 0, 0]} rotation={[0, Math.PI / 2, 0]}>
      <Entity name="tilted" rotation={[0.1, 0.2, 0.3]} />
      {stage === 0 && (
        <Entity name="cart" position={[0, 0, 2]}>
          <Velocity linear={[6, 0, 0]} />
          <Entity name="lantern" position={[0, 1, 1]} />
          <Entity
            name="crate"
            position={[0, 9, 0]}
            collider={{ shape: { kind: "sphere", radius: 1 }, body: "dynamic", gravityScale: 0 }}
          />
        </Entity>
      )}
    </group>
  ));
  const [cart, lantern, crate] = ["cart", "lantern", "crate"].map((name) => named(game.world, name));
  game.step(60);
  expect([cart, lantern, crate].map(placeOf)).toEqual([
    [18, 0, 0],
    [19, 1, 0],
    [12, 9, 0],
  ]);
  const { x, y, z, w } = named(game.world, "tilted").get(TransformTrait)!.rotation;
  const turned = (...angles: number[]) => new Quaternion().setFromEuler(new Euler(...angles));
  expect(
    turned(0, Math.PI / 2)
      .multiply(turned(0.1, 0.2, 0.3))
      .dot(new Quaternion(x, y, z, w)),
  ).toBeCloseTo(1, 6);

  // What is inside a dead entity is hidden, and still goes with its element.
  cart.destroy();
  game.step();
  game.go(1);
  await expect.poll(() => [lantern.isAlive(), crate.isAlive()]).toEqual([false, false]);
});

test.each(["box", "hull", "compound", "mesh"] as const)(
  "a %s collider is where its meshes are drawn",
  async (shape) => {
    using game = await staged(() => (
      <group position={[20, 0, 0]} scale={2}>
        <Entity position={[0, 1, 0]} rotation={[0, Math.PI, 0]} collider={shape}>
          {[1, 3].map((x) => (
            <mesh key={x} position={[x, 0, 0]} scale={[1, 0.5, 1]}>
              <boxGeometry />
            </mesh>
          ))}
          <Look>
            <mesh position={[-3, 0, 0]}>
              <boxGeometry />
            </mesh>
          </Look>
        </Entity>
      </group>
    ));
    const top = expect.closeTo(2.5);
    expect([14, 16, 18, 20, 26].map((x) => heightAt(game.world, x))).toEqual([
      top,
      shape === "hull" ? top : undefined,
      top,
      undefined,
      undefined,
    ]);
  },
);

test("a ball falls and rests on a plane, and an edited collider is spawned anew", async () => {
  using game = await staged((stage) => (
    <>
      <Entity collider="box" rotation={[-Math.PI / 2, 0, 0]}>
        <mesh>
          <planeGeometry args={[9, 9]} />
        </mesh>
      </Entity>
      <Entity
        name="ball"
        position={[0, 3, 0]}
        collider={{ shape: "sphere", body: stage ? "fixed" : "dynamic" }}
      >
        <mesh>
          <sphereGeometry args={[0.5]} />
        </mesh>
      </Entity>
    </>
  ));
  game.step(120);
  expect(placeOf(named(game.world, "ball"))[1]).toBeCloseTo(0.5, 1);
  game.go(1);
  expect([game.world.query(ColliderTrait).length, placeOf(named(game.world, "ball"))]).toEqual([
    2,
    [0, 3, 0],
  ]);
});

function Rock({ loading }: { loading: Promise<void> }) {
  use(loading);
  return (
    <mesh>
      <sphereGeometry args={[2, 64, 64]} />
    </mesh>
  );
}

test("a game waits for the meshes that its scene loads, and fails if they do", async () => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  const sceneOf = (loading: Promise<void>) => (
    <Entity collider="mesh">
      <Rock loading={loading} />
    </Entity>
  );
  const later = () => new Promise<void>((resolve) => setTimeout(resolve, 50));
  using game = await createHeadlessGame({ scene: sceneOf(later()) });
  expect(heightAt(game.world, 0.01)).toBeCloseTo(2);
  const lost = later().then(() => Promise.reject(new Error("no such model")));
  lost.catch(() => {});
  await expect(createHeadlessGame({ scene: sceneOf(lost) })).rejects.toThrow("no such model");
});

test.each([
  ["room", "page"],
  ["page", "room"],
])("a mesh that loads in the %s before the %s is paired, and never sent", async (...order) => {
  const loads = { room: Promise.withResolvers<void>(), page: Promise.withResolvers<void>() };
  const worlds = new Map<World, "room" | "page">();
  const Late = () => (
    <Rock loading={loads[worlds.getOrInsert(useWorld(), worlds.size ? "page" : "room")].promise} />
  );
  const scene = (
    <Suspense>
      <Entity position={[9, 0, 0]} collider="mesh">
        <Late />
      </Entity>
    </Suspense>
  );
  using room = await createTestRoom({ scene });
  const page = room.join({ latencyMs: 30 });
  room.step(60);
  for (const side of order as ("room" | "page")[]) {
    loads[side].resolve();
    await expect
      .poll(() => ({ room, page })[side].world.query(ColliderTrait).length, { timeout: 60_000 })
      .toBe(1);
    room.step(30);
  }
  const placed = (world: World) => [...world.query(TransformTrait)].map(({ id }) => id);
  expect([placed(page.world), page.world.query(HiddenTrait).length]).toEqual([placed(room.world), 0]);
  expect(heightAt(page.world, 9.01)).toBeCloseTo(2);
  expect(page.stats.bytesReceived).toBeLessThan(10_000);
});

test("an NPC walks its routine and talks", async () => {
  const hello = dialog("hello").node("greet", { line: "Well met." }).start("greet");
  const stroll = routines("stroll")
    .routine("out", [{ walk: [1, 0, 0] }, { wait: 99 }])
    .start("out");
  using game = await staged(() => (
    <>
      <Floor />
      <Npc name="Mira" position={[9, 0, 0]} speed={8} dialog={hello} routines={stroll}>
        <Health maximum={5} />
      </Npc>
    </>
  ));
  const [her, mira] = [placeCharacter(game.world), named(game.world, "Mira")];
  game.step(80);
  void sendCommand(game.world, behaviours.commands.interact, { target: mira });
  game.step();
  expect([her.get(ConversationTrait)?.line, mira.get(HealthTrait)?.current]).toEqual(["Well met.", 5]);
});

test("a mover runs through a trigger on the track around them", async () => {
  const [cart, line] = [createRef<Handle>(), createRef<Handle>()];
  using game = await staged(() => (
    <Track
      points={[
        [0, 0, 0],
        [0, 0, -100],
      ]}
    >
      <Entity ref={cart}>
        <TrackMover speed={30} />
      </Entity>
      <Entity ref={line}>
        <TrackTrigger from={20} />
      </Entity>
    </Track>
  ));
  const entered = vi.fn();
  onEvent(game.world, TrackEnterEvent, entered);
  game.step(60);
  expect(placeOf(cart.current!)).toEqual([0, 0, -30]);
  expect(entered.mock.calls).toEqual([[{ entity: line.current, value: { mover: cart.current } }]]);
});

const Meadow = () => (
  <>
    <Floor />
    <Entity position={[5, 0, 0]}>
      <Health maximum={60} />
    </Entity>
    {[0, 1].map((x) => (
      <CharacterSpawn key={x} position={[x, 0, 0]} items={{ herb: 2 }}>
        <Lamp watts={5} />
      </CharacterSpawn>
    ))}
  </>
);

test("a room takes its plugins from a scene file, whose behaviours the room alone runs", async () => {
  using room = await createTestRoom({ scene: { Meadow, LampTrait, plugins } });
  const wolf = room.world.queryFirst(HealthTrait)!;
  dealDamage(wolf, { amount: 25 });
  const page = room.join({ latencyMs: 50 });
  room.step(60);
  sendInput(page.character, { move: [0, 1] });
  room.step(60);
  expect([...page.world.query(HealthTrait)].map((each) => [each.id, each.get(HealthTrait)?.current])).toEqual(
    [[wolf.id, 35]],
  );
  expect([
    page.character.get(LampTrait)?.watts,
    countItem(page.character, "herb"),
    page.stats.corrections,
  ]).toEqual([5, 2, 0]);
  dealDamage(wolf, { amount: 35 });
  room.step(30);
  expect([page.world.query(HealthTrait).length, page.world.query(HiddenTrait).length]).toEqual([0, 1]);
});

test("a scene file with two components must say which is the scene", async () => {
  await expect(createHeadlessGame({ scene: { Meadow, Floor, plugins } })).rejects.toThrow(
    "export default Meadow",
  );
  using game = await createHeadlessGame({ scene: { Meadow, default: Floor } });
  expect(game.world.query(TransformTrait).length).toBe(1);
});

test("a fault in a character's children comes out of the step, and the scene stays", async () => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  const Nameplate = () => document.title;
  using game = await staged(() => (
    <>
      <Floor />
      <CharacterSpawn>
        <Nameplate />
      </CharacterSpawn>
    </>
  ));
  placeCharacter(game.world);
  expect(() => game.step()).toThrow("document is not defined");
  game.step();
  expect(heightAt(game.world, 9)).toBeCloseTo(0);
});

test("what a scene scatters at random pairs with the room's, however often it renders", async () => {
  function Grove() {
    const random = useRandom("trees");
    useTrait(useWorld(), StageTrait);
    return [0, 1, 2].map((key) => <Entity key={key} traits={[LampTrait]} position={[random() * 50, 0, 0]} />);
  }
  using room = await createTestRoom({ scene: Grove });
  const places = (world: World) =>
    [...world.query(LampTrait)].map((tree) => [tree.id, Math.round(placeOf(tree)[0] * 10)]);
  const [first, page] = [places(room.world), room.join()];
  room.world.set(StageTrait, { number: 1 });
  room.step(30);
  expect([places(room.world), page.world.query(HiddenTrait).length]).toEqual([first, 0]);
  expect([page.world.query(LampTrait).length, new Set(first.map(([, x]) => x)).size > 1]).toEqual([3, true]);
});

test("a scene that throws later ends its world, with its own error", async () => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  using game = await staged((stage) => (stage ? <Lamp /> : null));
  expect(() => game.go(1)).toThrow("inside <Entity>");
  expect(game.world.destroyed).toBe(true);
});

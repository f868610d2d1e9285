// The script systems in Stepwell, as a plugin's systems inside `world.step()`: with rows, and on the columns.
import {
  createGameWorld,
  createQuery,
  definePlugin,
  defineTrait,
  float32,
  loadEngine,
  uint32,
} from "stepwell";
import { DT, SCRIPT } from "../scenes.mjs";

await loadEngine();

const { maxHealth, regen } = SCRIPT;
const Tag = defineTrait("tag");
const tagged = createQuery(Tag);

// Each has the numbers of its peer: koota keeps 64 bits, and bitECS 32.
export const updateEach = (entities) => create(entities, eachSystems, declare(0, 0));
export const stores = (entities) => create(entities, storeSystems, declare(float32(), uint32()));

function declare(number, index) {
  const Position = defineTrait("position", { x: number, y: number, z: number });
  const Velocity = defineTrait("velocity", { x: number, y: number, z: number });
  const Health = defineTrait("health", { value: number });
  const Target = defineTrait("target", { slot: index, distance: number });
  const [movers, living, seekers] = [[Position, Velocity], [Health], [Position, Target]].map((terms) =>
    createQuery(...terms),
  );
  return { Position, Velocity, Health, Target, movers, living, seekers };
}

function create(entities, systems, declared) {
  const { Position, Velocity, Health, Target } = declared;
  const slots = [];
  // Where each slot's entity lies in the columns, as the bitECS row keeps its ids.
  const places = new Uint32Array(entities.length);
  const world = createGameWorld([
    definePlugin({ name: "script", systems: { rules: systems(declared, slots, places) } }),
  ]);
  function spawn(slot) {
    const { position, velocity, health, target } = entities[slot];
    slots[slot] = world.spawn(
      Position(position),
      Velocity(velocity),
      Health({ value: health }),
      Target({ slot: target, distance: 0 }),
    );
    places[slot] = slots[slot].slot;
  }
  entities.forEach((_, slot) => spawn(slot));
  return {
    runSystems: () => world.step(),
    respawn(slot) {
      slots[slot].destroy();
      spawn(slot);
    },
    toggle(slot) {
      if (slots[slot].has(Tag)) slots[slot].remove(Tag);
      else slots[slot].add(Tag);
    },
    countTagged: () => world.query(tagged).length,
    health: (slot) => slots[slot].get(Health).value,
    distance: (slot) => slots[slot].get(Target).distance,
  };
}

function eachSystems({ Position, movers, living, seekers }, slots) {
  function integrate([position, velocity]) {
    position.x += velocity.x * DT;
    position.y += velocity.y * DT;
    position.z += velocity.z * DT;
  }
  function heal([health]) {
    if (health.value < maxHealth) health.value = Math.min(maxHealth, health.value + regen * DT);
  }
  function seek([position, target]) {
    const other = slots[target.slot].get(Position);
    target.distance = Math.sqrt(
      (other.x - position.x) ** 2 + (other.y - position.y) ** 2 + (other.z - position.z) ** 2,
    );
  }
  return {
    integrate: ({ world }) => world.query(movers).updateEach(integrate),
    heal: ({ world }) => world.query(living).updateEach(heal),
    seek: ({ world }) => world.query(seekers).updateEach(seek),
  };
}

function storeSystems({ movers, living, seekers }, _, places) {
  function integrate([{ x, y, z }, { x: vx, y: vy, z: vz }], matches) {
    for (let n = 0; n < matches.length; n++) {
      const id = matches[n];
      x[id] += vx[id] * DT;
      y[id] += vy[id] * DT;
      z[id] += vz[id] * DT;
    }
  }
  function heal([{ value }], matches) {
    for (let n = 0; n < matches.length; n++) {
      const id = matches[n];
      if (value[id] < maxHealth) value[id] = Math.min(maxHealth, value[id] + regen * DT);
    }
  }
  function seek([{ x, y, z }, { slot, distance }], matches) {
    for (let n = 0; n < matches.length; n++) {
      const id = matches[n];
      const other = places[slot[id]];
      distance[id] = Math.sqrt((x[other] - x[id]) ** 2 + (y[other] - y[id]) ** 2 + (z[other] - z[id]) ** 2);
    }
  }
  return {
    integrate: ({ world }) => world.query(movers).useStores(integrate),
    heal: ({ world }) => world.query(living).useStores(heal),
    seek: ({ world }) => world.query(seekers).useStores(seek),
  };
}

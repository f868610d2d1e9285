// The script systems in Stepwell, as a plugin's systems inside `world.step()`: with rows, and on the columns.
import { createGameWorld, createQuery, definePlugin, defineTrait, loadEngine } from "stepwell";
import { DT, SCRIPT } from "../scenes.mjs";

await loadEngine();

const { maxHealth, regen } = SCRIPT;
const Position = defineTrait("position", { x: 0, y: 0, z: 0 });
const Velocity = defineTrait("velocity", { x: 0, y: 0, z: 0 });
const Health = defineTrait("health", { value: 0 });
const Target = defineTrait("target", { slot: 0, distance: 0 });
const Tag = defineTrait("tag");
const movers = createQuery(Position, Velocity);
const living = createQuery(Health);
const seekers = createQuery(Position, Target);
const tagged = createQuery(Tag);

export const updateEach = (entities) => create(entities, eachSystems);
export const stores = (entities) => create(entities, storeSystems);

function create(entities, systems) {
  const slots = [];
  // Where each slot's entity lies in the columns, as the bitECS row keeps its ids.
  const places = new Uint32Array(entities.length);
  const world = createGameWorld([
    definePlugin({ name: "script", systems: { rules: systems(slots, places) } }),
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

function eachSystems(slots) {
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

function storeSystems(_, places) {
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

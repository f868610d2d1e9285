// The script systems in koota, once with updateEach and once on the raw stores.
import { createQuery, createWorld, trait } from "koota";
import { DT, SCRIPT } from "../scenes.mjs";

const { maxHealth, regen } = SCRIPT;
const Position = trait({ x: 0, y: 0, z: 0 });
const Velocity = trait({ x: 0, y: 0, z: 0 });
const Health = trait({ value: 0 });
const Target = trait({ slot: 0, distance: 0 });
const Tag = trait();
const movers = createQuery(Position, Velocity);
const living = createQuery(Health);
const seekers = createQuery(Position, Target);
const tagged = createQuery(Tag);

export const updateEach = (entities) => create(entities, eachSystems);
export const stores = (entities) => create(entities, storeSystems);

function create(entities, systems) {
  const world = createWorld();
  const spawn = ({ position, velocity, health, target }) =>
    world.spawn(
      Position(position),
      Velocity(velocity),
      Health({ value: health }),
      Target({ slot: target, distance: 0 }),
    );
  const slots = entities.map(spawn);
  return {
    runSystems: systems(world, slots),
    respawn(slot) {
      slots[slot].destroy();
      slots[slot] = spawn(entities[slot]);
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

function eachSystems(world, slots) {
  const quiet = { changeDetection: "never" };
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
  return () => {
    world.query(movers).updateEach(integrate, quiet);
    world.query(living).updateEach(heal, quiet);
    world.query(seekers).updateEach(seek, quiet);
  };
}

function storeSystems(world, slots) {
  function integrate([position, velocity], matches) {
    for (let n = 0; n < matches.length; n++) {
      const id = matches[n].id();
      position.x[id] += velocity.x[id] * DT;
      position.y[id] += velocity.y[id] * DT;
      position.z[id] += velocity.z[id] * DT;
    }
  }
  function heal([{ value }], matches) {
    for (let n = 0; n < matches.length; n++) {
      const id = matches[n].id();
      if (value[id] < maxHealth) value[id] = Math.min(maxHealth, value[id] + regen * DT);
    }
  }
  function seek([{ x, y, z }, { slot, distance }], matches) {
    for (let n = 0; n < matches.length; n++) {
      const id = matches[n].id();
      const other = slots[slot[id]].id();
      distance[id] = Math.sqrt((x[other] - x[id]) ** 2 + (y[other] - y[id]) ** 2 + (z[other] - z[id]) ** 2);
    }
  }
  return () => {
    world.query(movers).useStores(integrate);
    world.query(living).useStores(heal);
    world.query(seekers).useStores(seek);
  };
}

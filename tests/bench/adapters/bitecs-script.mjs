// The script systems in bitECS, on typed arrays.
import {
  addComponent,
  addComponents,
  addEntity,
  createWorld,
  hasComponent,
  query,
  removeComponent,
  removeEntity,
} from "bitecs";
import { DT, SCRIPT } from "../scenes.mjs";

const { maxHealth, regen } = SCRIPT;

export function create(entities) {
  const world = createWorld();
  const capacity = entities.length + 1; // Ids start at 1 and are reused at once.
  const floats = () => new Float32Array(capacity);
  const Position = { x: floats(), y: floats(), z: floats() };
  const Velocity = { x: floats(), y: floats(), z: floats() };
  const Health = { value: floats() };
  const Target = { slot: new Uint32Array(capacity), distance: floats() };
  const Tag = {};
  const components = [Position, Velocity, Health, Target];

  function spawn({ position, velocity, health, target }) {
    const id = addEntity(world);
    addComponents(world, id, components);
    Position.x[id] = position.x;
    Position.y[id] = position.y;
    Position.z[id] = position.z;
    Velocity.x[id] = velocity.x;
    Velocity.y[id] = velocity.y;
    Velocity.z[id] = velocity.z;
    Health.value[id] = health;
    Target.slot[id] = target;
    Target.distance[id] = 0;
    return id;
  }
  const slots = Uint32Array.from(entities, spawn);

  function integrate(matches) {
    for (let n = 0; n < matches.length; n++) {
      const id = matches[n];
      Position.x[id] += Velocity.x[id] * DT;
      Position.y[id] += Velocity.y[id] * DT;
      Position.z[id] += Velocity.z[id] * DT;
    }
  }
  function heal(matches) {
    const { value } = Health;
    for (let n = 0; n < matches.length; n++) {
      const id = matches[n];
      if (value[id] < maxHealth) value[id] = Math.min(maxHealth, value[id] + regen * DT);
    }
  }
  function seek(matches) {
    const { x, y, z } = Position;
    const { slot, distance } = Target;
    for (let n = 0; n < matches.length; n++) {
      const id = matches[n];
      const other = slots[slot[id]];
      distance[id] = Math.sqrt((x[other] - x[id]) ** 2 + (y[other] - y[id]) ** 2 + (z[other] - z[id]) ** 2);
    }
  }

  return {
    runSystems() {
      integrate(query(world, [Position, Velocity]));
      heal(query(world, [Health]));
      seek(query(world, [Position, Target]));
    },
    respawn(slot) {
      removeEntity(world, slots[slot]);
      slots[slot] = spawn(entities[slot]);
    },
    toggle(slot) {
      if (hasComponent(world, slots[slot], Tag)) removeComponent(world, slots[slot], Tag);
      else addComponent(world, slots[slot], Tag);
    },
    countTagged: () => query(world, [Tag]).length,
    health: (slot) => Health.value[slots[slot]],
    distance: (slot) => Target.distance[slots[slot]],
  };
}

// Seeded scenes and scripted inputs. Pure and dependency-free.
// Only + - * / sqrt and integer operations are used, so every engine gets the same bits.
// Metres and seconds, y up. Character and chaser positions are at the feet.

export const HZ = 60;
export const DT = 1 / HZ;
export const GRAVITY = 20;
export const SIDE = 128;
const HALF = SIDE / 2;
const TAU = 2 * Math.PI;

/** Stateless random number in [0, 1) from three integers. */
export function hash(a, b, c) {
  return mix(mix(mix(a + 0x1e3779b9) ^ b) ^ c) / 0x40000000;
}

function mix(x) {
  x = Math.imul(x ^ (x >>> 16), 0x85ebca6b);
  x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35);
  return (x ^ (x >>> 16)) & 0x3fffffff;
}

/** A sequence of numbers in [min, max); `lane` keeps the scenes independent of each other. */
function random(seed, lane) {
  let n = 0;
  return (min = 0, max = 1) => min + (max - min) * hash(seed, lane, n++);
}

/** Series sine, good to 1e-7: Math.sin may differ between engines. */
export function sin(angle) {
  let x = angle - TAU * Math.floor(angle / TAU + 0.25);
  if (x > Math.PI / 2) x = Math.PI - x;
  const s = x * x;
  return x * (1 - (s / 6) * (1 - (s / 20) * (1 - (s / 42) * (1 - (s / 72) * (1 - s / 110)))));
}
export const cos = (angle) => sin(angle + Math.PI / 2);

// Level

/** Terrain mesh and 300 boxes ({ kind, centre, half, yaw, rotation }), four of them a fence. */
export function level(seed) {
  const rand = random(seed, 1);
  const terrain = terrainMesh(rand);
  const boxes = [];
  const add = (kind, centre, half, yaw) =>
    boxes.push({ kind, centre, half, yaw, rotation: [0, sin(yaw / 2), 0, cos(yaw / 2)] });

  for (const edge of [-HALF, HALF]) {
    add("fence", [edge, 0, 0], [1, 20, HALF], 0);
    add("fence", [0, 0, edge], [HALF, 20, 1], 0);
  }
  const scatter = (kind, count, size) => {
    for (let i = 0; i < count; i++) {
      const [x, z] = [rand(6 - HALF, HALF - 6), rand(6 - HALF, HALF - 6)];
      const [halfX, rise, halfZ] = size();
      const sunk = 2; // Reaches below the ground, so a slope leaves no gap underneath.
      const y = groundHeight(terrain, x, z) + (rise - sunk) / 2;
      add(kind, [x, y, z], [halfX, (rise + sunk) / 2, halfZ], rand(0, Math.PI));
    }
  };
  scatter("wall", 60, () => [rand(2, 4), 3, 0.25]);
  scatter("crate", 136, () => [rand(0.5, 1), rand(1, 2), rand(0.5, 1)]);
  scatter("step", 100, () => [rand(1, 2), 0.3, rand(1, 2)]);
  return { terrain, boxes };
}

/** Three crossing waves on a 1 m grid, scaled so that the steepest triangle is 25 degrees. */
function terrainMesh(rand) {
  const waves = [48, 27, 15].map((length) => {
    const heading = rand(0, TAU);
    const k = TAU / length;
    return { kx: k * cos(heading), kz: k * sin(heading), phase: rand(0, TAU), height: length };
  });
  const row = SIDE + 1;
  const heights = Array.from({ length: row * row }, (_, i) =>
    waves.reduce((y, w) => y + w.height * sin(w.kx * (i % row) + w.kz * Math.floor(i / row) + w.phase), 0),
  );

  const indices = [];
  let steepest = 0;
  const slope = (corner, p, q) => {
    const [u, v] = [heights[p] - heights[corner], heights[q] - heights[corner]];
    return Math.sqrt(u * u + v * v);
  };
  for (let z = 0; z < SIDE; z++) {
    for (let x = 0; x < SIDE; x++) {
      const a = z * row + x;
      const [b, c, d] = [a + 1, a + row, a + row + 1];
      indices.push(a, c, b, b, c, d);
      steepest = Math.max(steepest, slope(a, b, c), slope(d, b, c));
    }
  }
  const scale = 0.4663 / steepest; // tan(25 degrees)
  const positions = heights.flatMap((y, i) => [(i % row) - HALF, y * scale, Math.floor(i / row) - HALF]);
  return { positions: Float32Array.from(positions), indices: Uint32Array.from(indices) };
}

/** Height of the terrain mesh at a point, ignoring boxes. */
export function groundHeight({ positions }, x, z) {
  const cell = (v) => Math.min(SIDE - 1, Math.max(0, Math.floor(v + HALF)));
  const [cx, cz] = [cell(x), cell(z)];
  const [u, v] = [x + HALF - cx, z + HALF - cz];
  const y = (dx, dz) => positions[((cz + dz) * (SIDE + 1) + cx + dx) * 3 + 1];
  return u + v <= 1
    ? y(0, 0) * (1 - u - v) + y(1, 0) * u + y(0, 1) * v
    : y(1, 1) * (u + v - 1) + y(0, 1) * (1 - u) + y(1, 0) * (1 - v);
}

const BOX_TRIANGLES = [
  2, 6, 3, 3, 6, 7, 0, 1, 4, 1, 5, 4, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5, 0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6,
];

/** The whole level as one triangle mesh, for navmesh baking. */
export function levelTriangles({ terrain, boxes }) {
  const positions = Array.from(terrain.positions);
  const indices = Array.from(terrain.indices);
  for (const { centre, half, yaw } of boxes) {
    const base = positions.length / 3;
    const [s, c] = [sin(yaw), cos(yaw)];
    for (let corner = 0; corner < 8; corner++) {
      const [x, y, z] = half.map((h, axis) => (corner & (1 << axis) ? h : -h));
      positions.push(centre[0] + x * c + z * s, centre[1] + y, centre[2] - x * s + z * c);
    }
    for (const corner of BOX_TRIANGLES) indices.push(base + corner);
  }
  return { positions: Float32Array.from(positions), indices: Uint32Array.from(indices) };
}

/** Whether a point is at least `gap` from every box, seen from above. */
function isClear({ boxes }, x, z, gap) {
  return boxes.every(({ centre, half, yaw }) => {
    const [dx, dz, s, c] = [x - centre[0], z - centre[2], sin(yaw), cos(yaw)];
    return Math.abs(dx * c - dz * s) > half[0] + gap || Math.abs(dx * s + dz * c) > half[2] + gap;
  });
}

/** Points `lift` above open ground, each in its own 1 m cell. */
function spawnPoints(map, rand, count, lift) {
  if (count > 8000) throw new RangeError("the level has room for 8000 spawn points");
  const taken = new Set();
  const points = [];
  while (points.length < count) {
    const [x, z] = [Math.floor(rand(-HALF, HALF)) + 0.4, Math.floor(rand(-HALF, HALF)) + 0.3];
    if (taken.has(`${x},${z}`) || !isClear(map, x, z, 0.8)) continue;
    taken.add(`${x},${z}`);
    points.push([x, groundHeight(map.terrain, x, z) + lift, z]);
  }
  return points;
}

// Characters and replay

export const CHARACTER = {
  radius: 0.35,
  height: 1.8,
  speed: 5,
  jumpSpeed: 7,
  stepUp: 0.4,
  snap: 0.4,
  maxSlope: Math.PI / 4,
};

/** `input(i, tick, out)` writes the wanted velocity (x, z) and `jump`; it can be replayed. */
export function characters(seed, size) {
  const map = level(seed);
  const rand = random(seed, 2);
  const spawns = spawnPoints(map, rand, size, 0.2);
  const routes = spawns.map(() => ({ heading: rand(0, TAU), turn: rand(-0.6, 0.6), weave: rand(0.5, 2) }));
  function input(i, tick, out) {
    const { heading, turn, weave } = routes[i];
    const angle = heading + turn * tick * DT + sin(weave * tick * DT);
    out.x = CHARACTER.speed * sin(angle);
    out.z = CHARACTER.speed * cos(angle);
    out.jump = hash(seed + 2, i, tick) < DT / 4;
  }
  return { level: map, spawns, input };
}

// Chasers

export const CHASER = {
  radius: 0.35,
  height: 1.8,
  speed: 3,
  acceleration: 12,
  targets: 8,
  retargetTicks: 20,
};

/** `target(k, tick, out)` writes [x, y, z]. Targets circle at 4 m/s and pass through boxes. */
export function chasers(seed, size) {
  const map = level(seed);
  const rand = random(seed, 3);
  const orbits = Array.from({ length: CHASER.targets }, () => ({
    x: rand(-38, 38),
    z: rand(-38, 38),
    radius: rand(10, 20),
    phase: rand(0, TAU),
  }));
  function target(k, tick, out) {
    const { x, z, radius, phase } = orbits[k];
    const angle = phase + (4 * tick * DT) / radius;
    out[0] = x + radius * sin(angle);
    out[2] = z + radius * cos(angle);
    out[1] = groundHeight(map.terrain, out[0], out[2]);
  }
  return { level: map, spawns: spawnPoints(map, rand, size, 0), target };
}

// Bodies

export const BODY = { half: 0.3, density: 1000, friction: 0.5, restitution: 0 };

/** Cubes and balls, 0.6 m across, dropped from 1 m with a sideways push. */
export function bodies(seed, size) {
  const map = level(seed);
  const rand = random(seed, 4);
  const list = spawnPoints(map, rand, size, 1).map((position, i) => ({
    shape: i % 2 ? "ball" : "box",
    position,
    velocity: [rand(-3, 3), 0, rand(-3, 3)],
  }));
  return { level: map, bodies: list };
}

// Script

export const SCRIPT = { maxHealth: 100, regen: 5 };

/**
 * Entities live in numbered slots; `target` is a slot. Each tick, for n below `churn`, the entity
 * in `respawnSlot(tick, n)` is replaced by a fresh one and `toggleSlot(tick, n)` flips its tag.
 */
export function script(seed, size) {
  const rand = random(seed, 5);
  const entities = Array.from({ length: size }, () => ({
    position: { x: rand(-HALF, HALF), y: rand(0, 10), z: rand(-HALF, HALF) },
    velocity: { x: rand(-5, 5), y: rand(-1, 1), z: rand(-5, 5) },
    health: rand(20, SCRIPT.maxHealth),
    target: Math.floor(rand(0, size)),
  }));
  return {
    entities,
    churn: Math.ceil(size / 100),
    respawnSlot: (tick, n) => Math.floor(hash(seed + 5, tick, n) * size),
    toggleSlot: (tick, n) => Math.floor(hash(seed + 6, tick, n) * size),
  };
}

// Stream

export const STREAM = { clients: 16, sendHz: 20 };

/**
 * `size` moving entities, then `size` still ones. `state(i, tick, out)` writes x, y, z, yaw in
 * [0, 2 pi) and a whole-number health that changes every 5 s. Movers weave along at about 5 m/s.
 */
export function stream(seed, size) {
  const { terrain } = level(seed);
  const rand = random(seed, 6);
  const orbits = Array.from({ length: 2 * size }, () => ({
    x: rand(-38, 38),
    z: rand(-38, 38),
    radius: rand(5, 20),
    phase: rand(0, TAU),
    speed: rand() < 0.5 ? -5 : 5,
    weave: rand(0.5, 2),
    offset: Math.floor(rand(0, 5 * HZ)),
  }));
  function state(i, tick, out) {
    const { x, z, radius, phase, speed, weave, offset } = orbits[i];
    const time = i < size ? tick * DT : 0;
    const angle = phase + (speed * time) / radius;
    const sway = phase + weave * time;
    out.x = x + (radius + sin(sway)) * sin(angle);
    out.z = z + (radius + sin(sway)) * cos(angle);
    out.y = groundHeight(terrain, out.x, out.z);
    const yaw = angle + Math.sign(speed) * (Math.PI / 2 - (weave * cos(sway)) / 5);
    out.yaw = yaw - TAU * Math.floor(yaw / TAU);
    out.health = 1 + Math.floor(100 * hash(seed + 7, i, Math.floor((tick + offset) / (5 * HZ))));
  }
  return { count: 2 * size, state };
}

/** As `stream`, but each mover turns on the spot to a random heading, every 0.25 to 1 s. */
export function streamWithTurns(seed, size) {
  const { terrain } = level(seed);
  const weaving = stream(seed, size);
  const rand = random(seed, 8);
  const routes = Array.from({ length: size }, () => [
    { tick: 0, ticks: 0, x: rand(-50, 50), z: rand(-50, 50), yaw: 0 },
  ]);
  const along = ({ x, z, yaw }, ticks) => ({
    x: x + 5 * ticks * DT * sin(yaw),
    z: z + 5 * ticks * DT * cos(yaw),
  });
  function state(i, tick, out) {
    weaving.state(i, tick, out);
    if (i >= size) return;
    const legs = routes[i];
    for (let last = legs.at(-1); last.tick + last.ticks <= tick; last = legs.at(-1)) {
      const leg = {
        tick: last.tick + last.ticks,
        ticks: Math.floor(rand(HZ / 4, HZ)),
        ...along(last, last.ticks),
        yaw: rand(0, TAU),
      };
      if (Object.values(along(leg, leg.ticks)).every((end) => Math.abs(end) < 60)) legs.push(leg);
    }
    const leg = legs.findLast((each) => each.tick <= tick);
    Object.assign(out, along(leg, tick - leg.tick), { yaw: leg.yaw });
    out.y = groundHeight(terrain, out.x, out.z);
  }
  return { count: weaving.count, state };
}

// Game

/** How many of each there are beside `size` chasers. */
export function gameCounts(size) {
  const share = (count) => Math.ceil((count * size) / 500);
  return {
    players: STREAM.clients,
    chasers: size,
    projectiles: share(200),
    bodies: share(100),
    npcs: share(50),
  };
}

/** The other scenes in one level. Each NPC has a round of three points within 10 m of its spawn. */
export function game(seed, size) {
  const counts = gameCounts(size);
  const { level: map, spawns, input } = characters(seed, counts.players + counts.npcs);
  const rand = random(seed, 7);
  function waypoint([x, , z]) {
    const [px, pz] = [x + rand(-10, 10), z + rand(-10, 10)];
    const isOpen = Math.max(Math.abs(px), Math.abs(pz)) < HALF - 2 && isClear(map, px, pz, 0.8);
    return isOpen ? [px, groundHeight(map.terrain, px, pz), pz] : waypoint([x, 0, z]);
  }
  return {
    counts,
    level: map,
    input,
    spawns: spawns.slice(0, counts.players),
    npcs: spawns
      .slice(counts.players)
      .map((spawn) => ({ spawn, round: [spawn, spawn, spawn].map(waypoint) })),
    chasers: chasers(seed, size).spawns,
    bodies: bodies(seed, counts.bodies).bodies,
  };
}

// Draw

/** Movers that each drift, and turn about y at `spin` radians a second. */
export function draw(seed, size) {
  const next = random(seed, 20);
  const triple = (reach) => [next(-reach, reach), next(-reach, reach), next(-reach, reach)];
  return Array.from({ length: size }, () => ({
    position: triple(HALF),
    velocity: triple(3),
    spin: next(-2, 2),
  }));
}

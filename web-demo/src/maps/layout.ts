// The well as a list of boxes, which are both its collider and its masonry. North is -z, and the plaza is at y = 0.
export type Triple = [x: number, y: number, z: number];

export interface Block {
  readonly position: Triple;
  readonly size: Triple;
  readonly stone: "paving" | "tier" | "stair" | "palace" | "wall" | "trim";
}

const [TIERS, LEDGE, STEPS, TREAD] = [4, 3, 5, 0.45];
export const [RISE, RIM, WALL, ROOF] = [1.5, 16, 24, 4.5];
export const POOL = { half: RIM - (TIERS - 1) * LEDGE, floor: -TIERS * RISE };

export const LAMP: Triple = [0, POOL.floor + 0.35, 0];
export const GATES: Triple[] = [
  [-WALL + 1.5, 0, 0],
  [WALL - 1.5, 0, 0],
];
export const PAVILIONS: Triple[] = [
  [-7.5, ROOF, -19.5],
  [7.5, ROOF, -19.5],
  [-20.5, 0, -20.5],
  [20.5, 0, -20.5],
  [-20.5, 0, 20.5],
  [20.5, 0, 20.5],
];
export const TREES: Triple[] = [-21.5, 21.5].flatMap((x) => [-11, 11].map((z): Triple => [x, 0, z]));

export const count = (length: number) => Array.from({ length }, (_, index) => index);
/** That many offsets, a gap apart and centred on 0. */
export const spread = (many: number, gap: number) => count(many).map((at) => (at - (many - 1) / 2) * gap);

type Span = [from: number, to: number];

function block(stone: Block["stone"], ...spans: [x: Span, y: Span, z: Span]): Block {
  const position = spans.map(([from, to]) => (from + to) / 2) as Triple;
  return { stone, position, size: spans.map(([from, to]) => to - from) as Triple };
}

const about = (middle: number, half: number): Span => [middle - half, middle + half];

/** A block of the south side, and its copies on the west, east and north. */
const onEverySide = ({ stone, position: [x, y, z], size: [wide, high, deep] }: Block): Block[] => [
  { stone, position: [x, y, z], size: [wide, high, deep] },
  { stone, position: [-z, y, x], size: [deep, high, wide] },
  { stone, position: [z, y, -x], size: [deep, high, wide] },
  { stone, position: [-x, y, -z], size: [wide, high, deep] },
];

const ring = (stone: Block["stone"], inner: number, outer: number, top: number) =>
  onEverySide(block(stone, [-inner, outer], [POOL.floor, top], [inner, outer]));

/** A landing with steps down both ways, against the south side of a tier. */
const flight = (x: number, top: number, edge: number) =>
  count(STEPS).map((step) => {
    const upper = top - (step * RISE) / STEPS;
    return block("stair", about(x, 0.6 + step * TREAD), [upper - RISE / STEPS, upper], [edge - 1.4, edge]);
  });

const tiers = count(TIERS).map((tier) => ({
  top: -tier * RISE,
  edge: RIM - tier * LEDGE,
  flights: spread(TIERS + 1 - tier, 6),
}));

const isClearOfPalace = ({ position: [x, , z] }: Block) => z > -5 || Math.abs(x) > 10 || Math.abs(x) > -z;

const flights = tiers
  .flatMap(({ top, edge, flights }) => flights.flatMap((x) => flight(x, top, edge)))
  .flatMap(onEverySide)
  .filter(isClearOfPalace);

/** The top step of each flight. */
export const landings = flights.filter(({ size: [wide, , deep] }) => Math.max(wide, deep) < 1.5);

/** The palace's three storeys, from the water up. */
export const STOREYS = [
  { half: 7, front: -6.9, back: -10, bottom: POOL.floor, top: -2.98 },
  { half: 9.5, front: -9.9, back: -16, bottom: -4.5, top: 0.02 },
  { half: 10, front: -15, back: -WALL, bottom: 0, top: ROOF },
];

const pavilion = ([x, y, z]: Triple) => [
  block("trim", about(x, 2.1), [y, y + 0.3], about(z, 2.1)),
  ...spread(2, 3).flatMap((across) =>
    spread(2, 3).map((along) =>
      block("trim", about(x + across, 0.16), [y + 0.3, y + 3.2], about(z + along, 0.16)),
    ),
  ),
  block("trim", about(x, 1.8), [y + 3.2, y + 3.7], about(z, 1.8)),
];

export const blocks: Block[] = [
  block("tier", about(0, POOL.half), [POOL.floor - 1, POOL.floor], about(0, POOL.half)),
  ...tiers.slice(1).flatMap(({ top, edge }) => ring("tier", edge, edge + LEDGE, top)),
  ...flights,
  ...ring("paving", RIM, WALL, 0),
  ...ring("wall", WALL, WALL + 1, 3),
  ...GATES.map(([x]) => block("palace", about(Math.sign(x) * (WALL + 0.9), 1.4), [0, 6.5], about(0, 4))),
  ...STOREYS.map(({ half, front, back, bottom, top }) =>
    block("palace", about(0, half), [bottom, top], [back, front]),
  ),
  block("palace", about(0, 3.6), [ROOF, ROOF + 4], [-WALL, -19.5]),
  ...PAVILIONS.flatMap(pavilion),
  ...TREES.map(([x, , z]) => block("trim", about(x, 1), [0, 0.6], about(z, 1))),
];

// What is only to be looked at: arches, domes, trees, lamps and the hills beyond the wall.
import { palette } from "../looks/palette.ts";
import { arch, around, ball, box, drum, join, pair, part, placed, turned } from "../looks/shapes.ts";
import { count, GATES, landings, PAVILIONS, POOL, ROOF, spread, STOREYS, TREES, WALL } from "./layout.ts";
import type { Triple } from "./layout.ts";

const { trim, shadow, flame, teal, gold, leaf, wood, crimson, omen } = palette;

/** A framed arch, to stand against a wall. */
const doorway = (width: number, height: number, colour = shadow, glow = 0) =>
  join(
    part(arch(width + 0.36, height + 0.24), trim, [0, 0, 0.02]),
    part(arch(width, height), colour, [0, 0, 0.05], glow),
  );

const dome = (colour: string) =>
  join(
    part(drum(2.3, 3.5, 0.36, 4).rotateY(Math.PI / 4), palette.wall),
    part(drum(1.5, 1.5, 0.6, 12), trim, [0, 0.45, 0]),
    // prettier-ignore
    part(turned([[1.45, 0.7], [1.7, 1.2], [1.62, 1.8], [1.15, 2.4], [0.4, 2.85], [0, 3.2]], 12), colour),
    part(ball(0.2), gold, [0, 3.3, 0], 0.4),
    part(drum(0, 0.08, 0.8), gold, [0, 3.8, 0], 0.4),
  );

function facade({ half, front, top }: (typeof STOREYS)[number], storey: number) {
  const height = storey === 2 ? ROOF : 3;
  const bays = spread(storey === 0 ? 5 : 7, 2.65);
  const bay = (x: number, index: number) => {
    const isLit = (index + storey) % 2 === 0;
    const door = doorway(1.5, height - 0.95, isLit ? "#e8742a" : shadow, isLit ? 0.75 : 0);
    return placed(door, [x, top - height, front]);
  };
  return join(
    bays.map(bay),
    spread(bays.length + 1, 2.65).map((x) =>
      part(box(0.26, height, 0.2), trim, [x, top - height / 2, front]),
    ),
    part(box(2 * half + 0.5, 0.1, 0.9).rotateX(0.3), trim, [0, top - 0.3, front + 0.35]),
    part(box(2 * half + 0.1, 0.2, 0.1), teal, [0, top - 0.09, front]),
  );
}

const banner = join(
  part(box(0.8, 2.4, 0.05), crimson),
  part(box(0.34, 0.34, 0.08).rotateZ(Math.PI / 4), gold, [0, -0.5, 0], 0.3),
);

const tower = join(
  placed(doorway(2, 3.1, "#e8742a", 0.75), [0, ROOF, -19.5]),
  pair((side) => placed(banner, [side * 2.5, ROOF + 2.2, -19.45])),
  placed(dome(trim).scale(1.7, 1.5, 1.3), [0, ROOF + 4.1, -21.7]),
);

const gate = join(
  doorway(3.6, 5, shadow),
  part(arch(2.9, 4.5), "#5a25b8", [0, 0, 0.08], 0.7),
  part(arch(1.9, 3.7), omen, [0, 0, 0.11], 0.9),
  part(box(8.5, 0.25, 3.4), trim, [0, 6.5, -1.4]),
  pair((side) => placed(banner, [side * 3, 4, 0.05])),
  pair((side) => placed(dome(teal).scale(0.5, 0.55, 0.5), [side * 2.8, 6.7, -1.4])),
);

const wall = join(
  spread(16, 3).map((x) => placed(doorway(1.2, 1.8, "#8f5544"), [x, 0.3, -WALL])),
  spread(41, 1.2).map((x) =>
    part(drum(0.3, 0.48, 0.6, 4).rotateY(Math.PI / 4), palette.wall, [x, 3.4, -WALL - 0.4]),
  ),
  part(box(2 * WALL + 2, 0.16, 1.3), trim, [0, 3.05, -WALL - 0.5]),
);

const tree = join(
  part(drum(0.18, 0.34, 3.6, 6), wood, [0, 1.8, 0]),
  part(ball(1.7).scale(1, 0.75, 1), "#6aa14e", [0, 4.9, 0]),
  around(4, part(ball(1.3).scale(1, 0.7, 1), leaf, [1.3, 4, 0.3])),
  around(7, part(ball(0.16, 0), palette.marigold, [2.2, 4.4, 0], 0.3)),
);

const lily = join(
  part(drum(0.42, 0.42, 0.02, 9), leaf),
  part(drum(0.3, 0.3, 0.02, 9), "#6aa14e", [0.55, 0, 0.4]),
  around(6, part(drum(0, 0.08, 0.3, 4).rotateZ(-0.7), palette.lotus, [0.1, 0.12, 0], 0.4)),
);

const diya = join(
  part(drum(0.15, 0.08, 0.1, 6), wood, [0, -0.12, 0]),
  part(drum(0, 0.06, 0.2, 4), flame, [0, 0.03, 0], 2.5),
);

/** Where the little oil lamps burn: on each landing, and along each storey of the palace. */
export const diyas: Triple[] = [
  ...landings.map(({ position: [x, y, z] }): Triple => {
    const [inX, inZ] = Math.abs(x) > Math.abs(z) ? [Math.sign(x), 0] : [0, Math.sign(z)];
    return [x - inX * 0.5, y + 0.32, z - inZ * 0.5];
  }),
  ...STOREYS.flatMap(({ half, front, top }) =>
    spread(Math.round(half), 2).map((x): Triple => [x, top + 0.17, front - 0.2]),
  ),
];

/** The golden angle scatters things evenly, with no two in line. */
const scatter = (many: number, y: number, distance: (index: number) => number) =>
  count(many).map((at): Triple => [Math.sin(at * 2.4) * distance(at), y, Math.cos(at * 2.4) * distance(at)]);

export const ornaments = join(
  STOREYS.map(facade),
  tower,
  around(4, wall),
  GATES.map(([x]) => placed(gate, [Math.sign(x) * (WALL - 0.5), 0, 0], (-Math.sign(x) * Math.PI) / 2)),
  PAVILIONS.map(([x, y, z]) => placed(dome(teal), [x, y + 3.7, z])),
  TREES.map((at, index) => placed(tree, at, index)),
  scatter(14, POOL.floor + 0.24, (index) => 4 + (index % 3) * 0.55).map((at, turn) => placed(lily, at, turn)),
  diyas.map((at) => placed(diya, at)),
);

export const countryside = join(
  around(4, part(box(300, 1, 300), "#a87a55", [WALL + 151, -0.6, WALL + 1 - 150])),
  scatter(26, -1, (index) => 38 + ((index * 7) % 19)).map((at, turn) =>
    placed(tree.clone().scale(1.5, 1.4, 1.5), at, turn),
  ),
  scatter(34, 0, (index) => 120 + ((index * 37) % 70)).map((at, index) =>
    part(
      ball(1)
        .scale(36, 9 + ((index * 11) % 14), 30)
        .rotateY(index),
      "#7a4f78",
      at,
    ),
  ),
);

import { createQuery } from "stepwell";
import { DiedEvent, HealthBar } from "stepwell/behaviours";
import { Entities, Instances, Label, useEvent } from "stepwell/react";
import { smoke } from "../looks/materials.ts";
import { palette } from "../looks/palette.ts";
import { around, ball, drum, hoop, join, pair, part, turned } from "../looks/shapes.ts";
import { useSparks } from "../spells/sparks.ts";
import { type Kind, KINDS } from "./shades.plugin.ts";

const { shade, omen, gold, trim } = palette;

const eyes = (colour: string, apart: number, y: number, z: number) =>
  pair((side) => {
    const eye = ball(apart * 0.7, 0).scale(1, 0.6, 0.6);
    return part(eye.rotateZ(side * 0.5), colour, [side * apart, y, z], 3);
  });

const horns = (length: number, apart: number, y: number, colour: string) =>
  pair((side) =>
    part(drum(0, length / 5, length, 5).rotateZ(-side * 0.45), colour, [side * apart, y, 0], 0.5),
  );

// prettier-ignore
const MODELS = {
  wisp: join(
    part(ball(0.38), shade, [0, 0.85, 0]),
    part(drum(0, 0.3, 0.9, 6).rotateX(1.9), shade, [0, 0.72, 0.52]),
    horns(0.4, 0.24, 1.28, omen),
    eyes("#7dfff0", 0.15, 0.9, -0.33),
  ),
  ghoul: join(
    part(turned([[0, 0.1], [0.22, 0.6], [0.52, 1.4], [0.2, 1.65], [0.3, 1.85], [0, 2.35]], 7), shade),
    pair((side) => part(drum(0.14, 0, 1.1, 4).rotateX(0.9), shade, [side * 0.52, 1.1, -0.4])),
    eyes("#ff5c8a", 0.12, 1.85, -0.25),
  ),
  asura: join(
    part(turned([[0, 0], [0.5, 0.7], [0.6, 1.3], [1.1, 2.3], [0.3, 2.7]], 8), "#47123a"),
    part(ball(0.48), "#47123a", [0, 2.9, -0.15]),
    part(hoop(0.62, 0.1), gold, [0, 1.3, 0], 0.5),
    around(2, part(drum(0.4, 0.22, 1.5, 5).rotateZ(0.25), shade, [1.25, 1.6, 0])),
    horns(1.1, 0.55, 3.55, trim),
    eyes("#ffb02e", 0.2, 2.95, -0.58),
  ),
};

const crowds = (Object.keys(KINDS) as Kind[]).map((kind) => ({ kind, query: createQuery(KINDS[kind].tag) }));
const asuras = createQuery(KINDS.asura.tag);

/** Each kind in one draw call, however many there are. */
export function Shades() {
  const sparks = useSparks(omen);
  useEvent(DiedEvent, ({ value: { position } }) => sparks.burst({ ...position, y: position.y + 1 }, 14, 4));
  return (
    <>
      {crowds.map(({ kind, query }) => (
        <Instances key={kind} name={kind} query={query} castShadow>
          <primitive attach="geometry" object={MODELS[kind]} />
          <primitive attach="material" object={smoke} />
        </Instances>
      ))}
      <Entities query={asuras}>
        {(asura) => (
          <Label entity={asura} height={4.2}>
            <HealthBar of={asura} />
          </Label>
        )}
      </Entities>
    </>
  );
}

// Moving entities, interpolated, into an InstancedMesh.
import { InstancedMesh, Matrix4, Vector3 } from "three";
import { allocatedBytes, isTimed, mean, quantile, TICKS } from "../harness/measure.mjs";
import { draw, DT } from "../scenes.mjs";

const peer = (file) => async (seed, size) => run((await import(`../adapters/${file}`)).create, seed, size);

export const defaultSize = 5000;
export const peers = { koota: peer("koota-draw.mjs"), stepwell: peer("stepwell-draw.mjs") };

const ALPHA = 0.4;
const GARBAGE_FRAMES = 1000;

function run(create, seed, size) {
  const movers = draw(seed, size);
  const mesh = new InstancedMesh(undefined, undefined, size);
  const { remember, move, fill } = create(movers, mesh);
  const times = [];
  for (let tick = 0; tick < TICKS; tick++) {
    const start = performance.now();
    remember();
    const remembered = performance.now();
    move();
    const moved = performance.now();
    fill(ALPHA);
    if (isTimed(tick)) times.push(performance.now() - moved + (remembered - start));
  }

  const seconds = (TICKS - 1 + ALPHA) * DT;
  const errors = movers.map(({ position, velocity, spin }, index) => {
    const right = new Vector3(1, 0, 0).applyMatrix4(mesh.getMatrixAt(index, new Matrix4()));
    const expected = new Vector3(Math.cos(spin * seconds), 0, -Math.sin(spin * seconds));
    return right.distanceTo(
      expected.add(new Vector3(...position)).addScaledVector(new Vector3(...velocity), seconds),
    );
  });
  const bytes = allocatedBytes(() => {
    for (let frame = 0; frame < GARBAGE_FRAMES; frame++) {
      remember();
      fill(ALPHA);
    }
  });
  return {
    medianMs: quantile(times, 0.5),
    meanMs: mean(times),
    p99Ms: quantile(times, 0.99),
    garbageKB: bytes / GARBAGE_FRAMES / 1000,
    drawn: mesh.count,
    errorM: quantile(errors, 1),
  };
}

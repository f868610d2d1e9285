// Interpolation over koota's raw stores, with three.js's compose.
import { createQuery, createWorld, trait } from "koota";
import { Matrix4, Quaternion, Vector3 } from "three";
import { DT } from "../scenes.mjs";

const pose = () => trait({ x: 0, y: 0, z: 0, i: 0, j: 0, k: 0, w: 1 });
const [Pose, Previous] = [pose(), pose()];
const drawn = createQuery(Pose, Previous);

export function create(movers, mesh) {
  const world = createWorld();
  const entities = movers.map(({ position: [x, y, z] }) => world.spawn(Pose({ x, y, z }), Previous));
  const [matrix, position, rotation, scale] = [
    new Matrix4(),
    new Vector3(),
    new Quaternion(),
    new Vector3(1, 1, 1),
  ];
  const frame = { alpha: 0 };
  let ticks = 0;

  function keep([now, then], matches) {
    for (let n = 0; n < matches.length; n++) {
      const id = matches[n].id();
      then.x[id] = now.x[id];
      then.y[id] = now.y[id];
      then.z[id] = now.z[id];
      then.i[id] = now.i[id];
      then.j[id] = now.j[id];
      then.k[id] = now.k[id];
      then.w[id] = now.w[id];
    }
  }

  function blend([now, then], matches) {
    const { alpha } = frame;
    const rest = 1 - alpha;
    const { array } = mesh.instanceMatrix;
    for (let n = 0; n < matches.length; n++) {
      const id = matches[n].id();
      position.set(
        then.x[id] * rest + now.x[id] * alpha,
        then.y[id] * rest + now.y[id] * alpha,
        then.z[id] * rest + now.z[id] * alpha,
      );
      const dot =
        then.i[id] * now.i[id] + then.j[id] * now.j[id] + then.k[id] * now.k[id] + then.w[id] * now.w[id];
      const share = dot < 0 ? -alpha : alpha;
      rotation.set(
        then.i[id] * rest + now.i[id] * share,
        then.j[id] * rest + now.j[id] * share,
        then.k[id] * rest + now.k[id] * share,
        then.w[id] * rest + now.w[id] * share,
      );
      matrix.compose(position, rotation.normalize(), scale).toArray(array, n * 16);
    }
    mesh.count = matches.length;
    mesh.instanceMatrix.needsUpdate = true;
  }

  function advance([now]) {
    const seconds = ++ticks * DT;
    movers.forEach(({ position: start, velocity, spin }, index) => {
      const id = entities[index].id();
      now.x[id] = start[0] + velocity[0] * seconds;
      now.y[id] = start[1] + velocity[1] * seconds;
      now.z[id] = start[2] + velocity[2] * seconds;
      now.j[id] = Math.sin((spin * seconds) / 2);
      now.w[id] = Math.cos((spin * seconds) / 2);
    });
  }

  return {
    remember: () => world.query(drawn).useStores(keep),
    move: () => world.query(drawn).useStores(advance),
    fill(alpha) {
      frame.alpha = alpha;
      world.query(drawn).useStores(blend);
    },
  };
}

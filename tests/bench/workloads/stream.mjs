// State replication with @colyseus/schema. One step is one send: assign, encode, decode on one client.
import { Decoder, Encoder, schema, t } from "@colyseus/schema";
import { isTimed, mean, measure, quantile, TICKS } from "../harness/measure.mjs";
import { HZ, SIDE, stream, STREAM } from "../scenes.mjs";

const FIELDS = 5;

// 1 cm steps, the precision asked for: a finer grid costs the same two bytes but changes more often.
const centimetres = () => t.quantized({ min: -SIDE / 2, max: -SIDE / 2 + 655.35, bits: 16 });

export const defaultSize = 500;
export const peers = peersFor(stream);

export function peersFor(scene) {
  return {
    "colyseus-float32": (seed, size) => run(colyseus(t.float32, t.float32), scene(seed, size)),
    "colyseus-quantised": (seed, size) =>
      run(
        colyseus(centimetres, () => t.angle({ bits: 8 })),
        scene(seed, size),
      ),
    stepwell: async (seed, size) =>
      run((await import("../adapters/stepwell-stream.mjs")).createStream, scene(seed, size)),
  };
}

/** Every entity's x, y, z, yaw and health at every send, worked out in advance. */
function recordSends({ count, state }) {
  const out = {};
  return Array.from({ length: TICKS + 1 }, (_, send) => {
    const frame = new Float64Array(count * FIELDS);
    for (let i = 0; i < count; i++) {
      state(i, (send * HZ) / STREAM.sendHz, out);
      frame.set([out.x, out.y, out.z, out.yaw, out.health], i * FIELDS);
    }
    return frame;
  });
}

function assign(entities, moving, frame) {
  for (let i = 0; i < entities.length; i++) {
    const entity = entities[i];
    const at = i * FIELDS;
    if (i < moving) {
      entity.x = frame[at];
      entity.y = frame[at + 1];
      entity.z = frame[at + 2];
      entity.yaw = frame[at + 3];
    }
    entity.health = frame[at + 4];
  }
}

function compare(entities, frame, worst) {
  entities.forEach(({ x, y, z, yaw, health }, i) => {
    const want = frame.subarray(i * FIELDS);
    const turn = Math.abs(yaw - want[3]);
    worst.errorM = Math.max(
      worst.errorM,
      Math.abs(x - want[0]),
      Math.abs(y - want[1]),
      Math.abs(z - want[2]),
    );
    worst.errorDeg = Math.max(worst.errorDeg, (Math.min(turn, 2 * Math.PI - turn) * 180) / Math.PI);
    if (health !== want[4]) worst.wrongHealth++;
  });
}

function colyseus(coordinate, angle) {
  return (count, firstFrame) => connectColyseus(coordinate, angle, count, firstFrame);
}

function connectColyseus(coordinate, angle, count, firstFrame) {
  const Entity = schema(
    { x: coordinate(), y: coordinate(), z: coordinate(), yaw: angle(), health: t.uint8() },
    "Entity",
  );
  const State = schema({ entities: t.map(Entity) }, "State");

  Encoder.BUFFER_SIZE = 1024 + 64 * count;
  const state = new State();
  const encoder = new Encoder(state);
  const decoder = new Decoder(new State());
  const entities = Array.from({ length: count }, () => new Entity());
  entities.forEach((entity, i) => state.entities.set(String(i), entity));
  assign(entities, count, firstFrame);
  const join = encoder.encodeAll();
  decoder.decode(join);
  encoder.discardChanges();
  const copies = entities.map((_, i) => decoder.state.entities.get(String(i)));

  const outboxes = Array.from({ length: STREAM.clients }, () => new Uint8Array(Encoder.BUFFER_SIZE));
  return {
    joinBytes: join.length,
    encode(moving, frame) {
      assign(entities, moving, frame);
      const patch = encoder.encode(); // Every client sees everything, so one patch serves them all.
      for (const outbox of outboxes) outbox.set(patch);
      encoder.discardChanges();
      return patch.length;
    },
    decode: (size) => decoder.decode(outboxes[0].subarray(0, size)),
    copies: () => copies,
  };
}

function run(create, scene) {
  const frames = recordSends(scene);
  const link = create(scene.count, frames[0]);
  const [encodeTimes, decodeTimes, sizes] = [[], [], []];
  function send(n) {
    const start = performance.now();
    const size = link.encode(scene.count / 2, frames[n + 1]);
    const middle = performance.now();
    link.decode(size);
    if (!isTimed(n)) return;
    decodeTimes.push(performance.now() - middle);
    encodeTimes.push(middle - start);
    sizes.push(size);
  }

  const worst = { errorM: 0, errorDeg: 0, wrongHealth: 0 };
  const timing = measure(send, (n) => compare(link.copies(), frames[n + 1], worst));
  return {
    ...timing,
    encodeMs: quantile(encodeTimes, 0.5),
    decodeMs: quantile(decodeTimes, 0.5),
    bytesPerClientS: mean(sizes) * STREAM.sendHz,
    joinBytes: link.joinBytes,
    ...worst,
  };
}

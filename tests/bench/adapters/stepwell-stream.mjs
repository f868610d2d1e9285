// A Stepwell room with 16 connections. One is a real page; the others say whatever it says.
import { createQuery, defineTrait, joinRoom, loadEngine, TransformTrait } from "stepwell";
import { hostRoom } from "stepwell/room";
import { showLatest } from "stepwell/testing";
import { STREAM } from "../scenes.mjs";

await loadEngine();

const FIELDS = 5;
const HealthTrait = defineTrait("health", { value: 0 });
const everyEntity = createQuery(TransformTrait, HealthTrait);

export function createStream(count, firstFrame) {
  const room = hostRoom({ seed: 1, sendRate: STREAM.sendHz });
  const ids = Array.from({ length: count }, () => room.world.spawn(TransformTrait, HealthTrait).id);
  function assign(moving, frame) {
    room.world.query(everyEntity).useStores(([{ position, rotation }, { value }], slots) => {
      for (let i = 0; i < count; i++) {
        const slot = slots[i];
        const at = i * FIELDS;
        if (i < moving) {
          position.x[slot] = frame[at];
          position.y[slot] = frame[at + 1];
          position.z[slot] = frame[at + 2];
          rotation.y[slot] = Math.sin(frame[at + 3] / 2);
          rotation.w[slot] = Math.cos(frame[at + 3] / 2);
        }
        value[slot] = frame[at + 4];
      }
    });
  }

  const outboxes = Array.from({ length: STREAM.clients }, () => new Uint8Array(65_536 + 64 * count));
  const sizes = new Uint32Array(STREAM.clients);
  const guests = outboxes.map((outbox, i) =>
    room.accept({
      send(frame) {
        outbox.set(frame);
        sizes[i] = frame.length;
      },
      close() {
        throw new Error("the room closed a connection");
      },
    }),
  );
  let listener;
  const page = joinRoom({
    connect(given) {
      listener = given;
      return { send: (frame) => guests.forEach((guest) => guest.receive(frame)), close() {} };
    },
  });
  const receive = () => listener.frame(outboxes[0].subarray(0, sizes[0]));
  function encode(moving, frame) {
    assign(moving, frame);
    room.send();
    return sizes[0];
  }
  function decode() {
    receive();
    showLatest(page);
  }

  listener.open();
  const welcomeBytes = sizes[0];
  receive();
  const joinBytes = welcomeBytes + encode(count, firstFrame);
  decode();
  const copies = ids.map((id) => page.world.entity(id));
  return {
    joinBytes,
    encode,
    decode,
    copies: () =>
      copies.map((entity) => {
        const { position, rotation } = entity.get(TransformTrait);
        const yaw = 2 * Math.atan2(rotation.y, rotation.w);
        return { ...position, yaw: yaw < 0 ? yaw + 2 * Math.PI : yaw, health: entity.get(HealthTrait).value };
      }),
  };
}

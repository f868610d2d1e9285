// Each wave comes through the gates once the last has fallen, and is larger and faster.
import {
  ControlledTrait,
  createQuery,
  definePlugin,
  defineTrait,
  random,
  readEvents,
  type Step,
  TICKS_PER_SECOND,
  TransformTrait,
} from "stepwell";
import {
  ChaseTrait,
  ChasingTrait,
  dealDamage,
  DiedEvent,
  DownedTrait,
  heal,
  HealthTrait,
  respawn,
} from "stepwell/behaviours";
import { Entities } from "stepwell/react";
import { addScore, readRound, RoundEndedEvent, RoundStartedEvent } from "stepwell/rounds";
import { TeamTrait } from "stepwell/weapons";
import { GATES } from "../maps/pit.tsx";

const STING = 8;
const STING_TICKS = TICKS_PER_SECOND;
const REST_TICKS = 1.5 * TICKS_PER_SECOND;

export const DroneTrait = defineTrait("drone", { nextSting: 0 });
export const WaveTrait = defineTrait("wave", { number: 0, rested: 0 });
export const swarm = createQuery(DroneTrait);

function setStage(step: Step) {
  const { world } = step;
  const hasEnded = readEvents(step, RoundEndedEvent).length > 0;
  const hasStarted = readEvents(step, RoundStartedEvent).length > 0;
  if (hasEnded || hasStarted) for (const drone of world.query(swarm)) drone.destroy();
  if (!hasStarted) return;
  world.set(WaveTrait, { number: 0, rested: 0 });
  for (const player of world.query(ControlledTrait)) {
    if (player.has(DownedTrait)) respawn(player);
    else heal(player, player.get(HealthTrait)?.maximum ?? 0);
  }
}

function sendWave({ world }: Step) {
  if (readRound(world).state !== "playing" || world.queryFirst(swarm)) return;
  const { number, rested } = world.get(WaveTrait)!;
  if (rested < REST_TICKS) return world.set(WaveTrait, { rested: rested + 1 });
  world.set(WaveTrait, { number: number + 1, rested: 0 });
  for (let count = 0; count < 3 + number * 3; count++) {
    const [x, z] = GATES[count % GATES.length];
    world.spawn(
      TransformTrait({ position: [x + random(world) * 2 - 1, 0, z + random(world) * 2 - 1] }),
      ChaseTrait({ speed: 3 + number * 0.5, reach: 1.2, radius: 0.5 }),
      HealthTrait({ current: 30, maximum: 30 }),
      TeamTrait({ name: "drones" }),
      DroneTrait,
    );
  }
}

function sting({ world, tick }: Step) {
  world.query(DroneTrait, ChasingTrait).updateEach(([drone, { state, target }], source) => {
    if (state !== "reached" || !target || tick < drone.nextSting) return;
    drone.nextSting = tick + STING_TICKS;
    dealDamage(target, { amount: STING, source });
  });
}

function countFallen(step: Step) {
  for (const { value } of readEvents(step, DiedEvent)) {
    if (value.killer?.has(ControlledTrait)) addScore(step.world, 1);
  }
}

export const drones = definePlugin({
  name: "drones",
  description: "Waves of drones that hunt the players. Each that falls scores a point.",
  requires: ["behaviours", "weapons", "rounds"],
  traits: [DroneTrait, WaveTrait],
  setup: (world) => world.add(WaveTrait),
  systems: { rules: { setStage, sendWave, sting, countFallen } },
});

export function Drones() {
  return (
    <Entities query={swarm}>
      <mesh position-y={1} castShadow>
        <octahedronGeometry args={[0.55]} />
        <meshStandardMaterial color="#ff4d79" emissive="#ff2257" emissiveIntensity={0.6} flatShading />
      </mesh>
      <mesh position-y={1} rotation-x={Math.PI / 2} castShadow>
        <torusGeometry args={[0.65, 0.06, 6, 16]} />
        <meshStandardMaterial color="#f3e9ff" />
      </mesh>
    </Entities>
  );
}

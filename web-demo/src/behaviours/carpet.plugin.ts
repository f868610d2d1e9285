// A flying carpet: it takes whoever boards it along a track, through a string of coins.
import {
  createQuery,
  definePlugin,
  defineTrait,
  type Entity,
  math,
  readEvents,
  type Step,
  type World,
} from "stepwell";

import { InteractedEvent } from "stepwell/behaviours";
import { readCooldown, startCooldown } from "stepwell/cooldowns";
import { sampleTrack, TrackMoverTrait, TrackTrait } from "stepwell/tracks";
import { spawnCoin } from "../items/treasure.ts";

const RESTOCK_SECONDS = 90;

/** Where a ride on the world's one track begins. */
export const DockTrait = defineTrait("dock");
const riders = createQuery(TrackMoverTrait);

function board(step: Step): void {
  for (const { entity, value } of readEvents(step, InteractedEvent)) {
    if (!entity.has(DockTrait)) continue;
    const track = step.world.queryFirst(TrackTrait)!;
    value.character?.add(TrackMoverTrait({ track, speed: 5, acceleration: 4, maxSpeed: 11 }));
    if (readCooldown(entity, "restock")) continue;
    startCooldown(entity, "restock", RESTOCK_SECONDS);
    stringCoins(step.world, track);
  }
}

/** They weave from edge to edge, so she must steer for them. */
function stringCoins(world: World, track: Entity): void {
  for (let distance = 10; distance < sampleTrack(track, 0).length - 10; distance += 4) {
    const { position, right } = sampleTrack(track, distance);
    const aside = 1.3 * math.sin(distance / 7);
    const at = { x: position.x + right.x * aside, y: position.y + 0.5, z: position.z + right.z * aside };
    spawnCoin(world, at, { amount: 2, radius: 0.8 });
  }
}

function alight({ world }: Step): void {
  for (const rider of world.query(riders)) {
    if (rider.get(TrackMoverTrait)!.finished) rider.remove(TrackMoverTrait);
  }
}

export const carpet = definePlugin({
  name: "carpet",
  description: "Flies a player from the palace roof round the well.",
  requires: ["tracks", "behaviours", "cooldowns"],
  traits: [DockTrait],
  systems: { rules: { board }, motion: { alight: { system: alight, character: true } } },
});

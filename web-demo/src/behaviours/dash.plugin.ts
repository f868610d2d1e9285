// A dash that her page predicts: it answers on the frame of the key, and the room judges it.
import {
  createQuery,
  defineCommand,
  definePlugin,
  defineTrait,
  InputTrait,
  readCommands,
  type Step,
  TransformTrait,
  vector,
  wasPressed,
} from "stepwell";
import { DownedTrait } from "stepwell/behaviours";
import { moveCharacter } from "stepwell/characters";
import { readCooldown, startCooldown } from "stepwell/cooldowns";
import { TrackMoverTrait } from "stepwell/tracks";

declare module "stepwell" {
  interface CharacterSpawnProps {
    /** The most stamina that she can hold. */
    stamina?: number;
  }
}

export const SECOND_WIND = "second-wind";
const [COST, TICKS, SPEED, STAMINA_A_SECOND] = [35, 12, 22, 12];

export const StaminaTrait = defineTrait("stamina", { current: 100, maximum: 100 }, { ownerOnly: true });
export const DashTrait = defineTrait("dash", { ticksLeft: 0, heading: vector() });
const dashers = createQuery(DashTrait, StaminaTrait, InputTrait, TransformTrait);

function move({ world, deltaSeconds }: Step): void {
  world.query(dashers).updateEach(([burst, stamina, { steer }, { rotation }], character) => {
    stamina.current = Math.min(stamina.maximum, stamina.current + STAMINA_A_SECOND * deltaSeconds);
    if (character.has(DownedTrait) || character.has(TrackMoverTrait)) burst.ticksLeft = 0;
    else if (wasPressed(character, dash.actions.dash) && burst.ticksLeft === 0 && stamina.current >= COST) {
      const { y, w } = rotation;
      stamina.current -= COST;
      burst.ticksLeft = TICKS;
      burst.heading = steer.x || steer.z ? steer : { x: -2 * w * y, y: 0, z: 2 * y * y - 1 };
    }
    if (burst.ticksLeft === 0) return;
    burst.ticksLeft--;
    moveCharacter(character, { velocity: [burst.heading.x * SPEED, burst.heading.z * SPEED] });
  });
}

function takeSecondWinds(step: Step): void {
  for (const { character, refuse } of readCommands(step, dash.commands.secondWind)) {
    const stamina = character.edit(StaminaTrait);
    if (readCooldown(character, SECOND_WIND)) refuse("It is too soon.");
    else if (stamina.current === stamina.maximum) refuse("You are not tired.");
    else {
      stamina.current = stamina.maximum;
      startCooldown(character, SECOND_WIND, 20);
    }
  }
}

export const dash = definePlugin({
  name: "dash",
  description: "A short burst of speed, paid for in stamina, which a second wind refills.",
  requires: ["characters", "cooldowns"],
  traits: [StaminaTrait, DashTrait],
  actions: { dash: { keys: ["ShiftLeft", "ShiftRight", "GamepadB"] } },
  commands: { secondWind: defineCommand({}) },
  systems: {
    motion: {
      takeSecondWinds: { system: takeSecondWinds, character: true, answers: ["secondWind"] },
      move: { system: move, character: true },
    },
  },
  onCharacterSpawn(_, character, { stamina = 100 }) {
    character.add(DashTrait, StaminaTrait({ current: stamina, maximum: stamina }));
  },
});

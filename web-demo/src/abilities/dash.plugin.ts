// A dash that her page predicts: it answers on the frame of the key, and the room judges it.
import {
  createQuery,
  definePlugin,
  defineTrait,
  InputTrait,
  TransformTrait,
  vector,
  wasPressed,
} from "stepwell";
import { moveCharacter } from "stepwell/characters";

declare module "stepwell" {
  interface CharacterSpawnProps {
    /** The most stamina that she can hold. */
    stamina?: number;
  }
}

export const DASH_COST = 35;
const DASH_TICKS = 12;
const DASH_SPEED = 22;
const STAMINA_A_SECOND = 20;

export const StaminaTrait = defineTrait("stamina", { current: 100, maximum: 100 }, { ownerOnly: true });
export const DashTrait = defineTrait("dash", { ticksLeft: 0, heading: vector() });
const dashers = createQuery(DashTrait, StaminaTrait, InputTrait, TransformTrait);

export const dash = definePlugin({
  name: "dash",
  description: "A short burst of speed, paid for in stamina.",
  requires: ["characters"],
  traits: [StaminaTrait, DashTrait],
  actions: { dash: { keys: ["ShiftLeft", "ShiftRight"] } },
  systems: {
    motion: {
      dash: {
        character: true,
        system({ world, deltaSeconds }) {
          world.query(dashers).updateEach(([burst, stamina, { steer }, { rotation }], character) => {
            stamina.current = Math.min(stamina.maximum, stamina.current + STAMINA_A_SECOND * deltaSeconds);
            if (
              wasPressed(character, dash.actions.dash) &&
              burst.ticksLeft === 0 &&
              stamina.current >= DASH_COST
            ) {
              stamina.current -= DASH_COST;
              burst.ticksLeft = DASH_TICKS;
              const { y, w } = rotation;
              const ahead = { x: -2 * w * y, y: 0, z: 2 * y * y - 1 };
              burst.heading = steer.x || steer.z ? steer : ahead;
            }
            if (burst.ticksLeft === 0) return;
            burst.ticksLeft--;
            moveCharacter(character, {
              velocity: [burst.heading.x * DASH_SPEED, burst.heading.z * DASH_SPEED],
            });
          });
        },
      },
    },
  },
  onCharacterSpawn(_, character, { stamina = 100 }) {
    character.add(DashTrait, StaminaTrait({ current: stamina, maximum: stamina }));
  },
});

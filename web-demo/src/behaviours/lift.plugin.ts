// Lifts go up, wait, come down and wait. The room sets their velocity, and pages get it in the stream.
import {
  core,
  createQuery,
  definePlugin,
  defineTrait,
  TICKS_PER_SECOND,
  TransformTrait,
  VelocityTrait,
} from "stepwell";
import { traitComponent } from "stepwell/react";

const LiftTrait = defineTrait("lift", { bottom: 0, top: 4, speed: 2, seconds: 4 }, { serverOnly: true });
export const Lift = traitComponent(LiftTrait);
const everyLift = createQuery(LiftTrait, TransformTrait, VelocityTrait);

export const lift = definePlugin({
  name: "lift",
  description: "Carries each lift between its two stops.",
  traits: [LiftTrait],
  systems: {
    motion: {
      drive: {
        before: [core.systems.move],
        system({ world, tick, deltaSeconds }) {
          world.query(everyLift).updateEach(([{ bottom, top, speed, seconds }, { position }, { linear }]) => {
            const stop = Math.floor(tick / (seconds * TICKS_PER_SECOND)) % 2 ? top : bottom;
            const left = stop - position.y;
            linear.y = Math.abs(left) < 0.001 ? 0 : Math.max(-speed, Math.min(speed, left / deltaSeconds));
          });
        },
      },
    },
  },
});

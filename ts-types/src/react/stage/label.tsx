"use client";
import { type ReactNode, use, useEffectEvent, useLayoutEffect, useRef } from "react";
import type { Vec3 } from "../../define/values.ts";
import { StepwellError } from "../../errors.ts";
import type { Entity } from "../../world/entity.ts";
import { EntityContext, useWorld } from "../context.ts";
import { drawnAt, figureOf } from "./figure.ts";
import { Hud } from "./hud.tsx";
import { useStage } from "./stage.ts";

export interface LabelProps {
  /** The entity around it, unless given. */
  readonly entity?: Entity;
  /** Metres above the entity's position; a little over its head unless given. */
  readonly height?: number;
  readonly children?: ReactNode;
}

const HEADROOM = 0.3;

/** Floats DOM elements over an entity. They follow it with no render. */
export function Label({ entity: given, height, children }: LabelProps): ReactNode {
  const entity = given ?? use(EntityContext);
  if (!entity) {
    throw new StepwellError(
      "outside-entity",
      "<Label> needs an entity: give it one, or put it inside <Entity>",
    );
  }
  return (
    <Hud area="over">
      <EntityContext value={entity}>
        <Pin at={(alpha) => drawnAt(entity, alpha, height ?? figureOf(entity).top + HEADROOM)}>
          {children}
        </Pin>
      </EntityContext>
    </Hud>
  );
}

/** In the HUD's "over" area, keeps its children above a point in the world. */
export function Pin(props: { at: (alpha: number) => Vec3 | undefined; children: ReactNode }): ReactNode {
  const [stage, world] = [useStage(), useWorld()];
  const element = useRef<HTMLDivElement>(null);
  const at = useEffectEvent(props.at);
  useLayoutEffect(
    () => stage.follow(() => stage.pin(element.current!, world.destroyed ? undefined : at(stage.alpha))),
    [stage, world],
  );
  return (
    <div ref={element} className="stepwell-pin">
      {props.children}
    </div>
  );
}

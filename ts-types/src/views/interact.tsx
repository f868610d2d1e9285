"use client";
import type { ReactNode } from "react";
import { createQuery } from "../define/query.ts";
import {
  behavioursHandles,
  ConversationTrait,
  DialogTrait,
  InReachTrait,
  InteractTrait,
  TransformTrait,
} from "../generated/handles.ts";
import { useWorld } from "../react/context.ts";
import { Hud } from "../react/stage/hud.tsx";
import { findNearest } from "../space/nearby.ts";
import { type CommandResult, sendCommand } from "../world/commands.ts";
import type { Entity } from "../world/entity.ts";
import { useNotice } from "./notice.tsx";
import { useReading } from "./reading.ts";
import { capOf, useShortcut } from "./shortcuts.ts";

export interface Interaction {
  readonly target: Entity;
  /** Its own, or else "Talk" or "Use". */
  readonly prompt: string;
  readonly interact: () => Promise<CommandResult>;
}

const inReach = createQuery(InReachTrait, InteractTrait, TransformTrait);

/** The nearest thing that this page's character could use now, if there is one and she is not talking. */
export function useInteraction(): Interaction | undefined {
  const world = useWorld();
  const near = useReading([], (her) => {
    if (!world.queryFirst(inReach) || her.has(ConversationTrait)) return undefined;
    const filter = (entity: Entity) => entity.get(InReachTrait)?.character === her;
    const target = findNearest(world, inReach, her.get(TransformTrait)!.position, { filter });
    return (
      target && {
        target,
        prompt: target.get(InteractTrait)!.prompt || (target.has(DialogTrait) ? "Talk" : "Use"),
      }
    );
  });
  return (
    near && {
      ...near,
      interact: () => sendCommand(world, behavioursHandles.commands.interact, { target: near.target }),
    }
  );
}

/** A button for whatever is in reach. `keys` press it too: E unless given. */
export function InteractPrompt({ keys = ["KeyE"] }: { readonly keys?: readonly string[] }): ReactNode {
  const interaction = useInteraction();
  const [notice, refuse] = useNotice("refusal");
  const press = () => void interaction?.interact().then((result) => result.ok || refuse(result.reason));
  useShortcut(interaction ? keys : [], press);
  return (
    <>
      {notice}
      {interaction && (
        <Hud area="bottom">
          <button
            type="button"
            className="stepwell-button stepwell-prompt"
            style={{ order: -2 }}
            onClick={press}
          >
            {keys.length > 0 && <kbd>{capOf(keys[0])}</kbd>}
            {interaction.prompt}
          </button>
        </Hud>
      )}
    </>
  );
}

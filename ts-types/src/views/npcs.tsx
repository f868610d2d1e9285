"use client";
import { type ReactNode, useEffect, useRef } from "react";
import { ConversationTrait, npcsHandles, SpeechTrait } from "../generated/handles.ts";
import { useWorld } from "../react/context.ts";
import { Hud } from "../react/stage/hud.tsx";
import { Label } from "../react/stage/label.tsx";
import { useSheet } from "../react/stage/sheet.ts";
import { useQuery, useTrait } from "../react/state.ts";
import { type CommandResult, sendCommand } from "../world/commands.ts";
import type { Entity } from "../world/entity.ts";
import { useReading } from "./reading.ts";
import { DIGITS, moveFocus, useFreePointer, useClaimedKeys } from "./shortcuts.ts";

const RULES = /* css */ `
.stepwell-dialog { order: -3; display: grid; gap: 8px; width: min(520px, 100cqw - 24px); max-height: 50cqh; overflow: auto; }
.stepwell-dialog h2 { color: var(--_accent); }
.stepwell-dialog p { font-size: 16px; white-space: pre-line; }
.stepwell-choices { display: grid; gap: 6px; }
.stepwell-choices .stepwell-button { justify-content: start; text-align: start; }
.stepwell-speech {
  position: relative; max-width: min(240px, 60cqw); margin-bottom: 16px; padding: 6px 12px; border-radius: var(--_radius);
  background: var(--stepwell-speech, #fbf8f0); color: #22201b; font-size: 14px; overflow-wrap: anywhere; text-align: center;
  filter: drop-shadow(0 2px 4px rgb(0 0 0 / 0.35));
}
.stepwell-speech::after {
  content: ""; position: absolute; left: calc(50% - 7px); top: calc(100% - 1px); width: 14px; height: 8px;
  background: inherit; clip-path: polygon(0 0, 100% 0, 50% 100%);
}
@container stepwell-hud (width >= 640px) and (width < 1000px) { .stepwell-dialog { width: calc(100cqw - 440px); min-width: 300px; } }
/* On a small screen it takes the room of the other views. */
@container stepwell-hud (width < 640px) or (height < 480px) {
  .stepwell-grid:has(.stepwell-dialog) :is([data-area="top"], .stepwell-round-screen, [data-area^="bottom-"], [data-area="bottom"] > :not(.stepwell-dialog)) { display: none; }
}
@container stepwell-hud (width >= 640px) and (height < 480px) {
  .stepwell-grid:has(.stepwell-dialog) > [data-area="bottom"] { grid-column: 1 / 4; }
  .stepwell-dialog { gap: 4px; width: calc(100cqw - 300px); max-height: calc(100cqh - 96px); }
}
`;

export interface DialogState {
  readonly npc: Entity | undefined;
  readonly speaker: string;
  readonly line: string;
  /** With none, `choose(0)` goes on. */
  readonly choices: readonly string[];
  readonly choose: (choice: number) => Promise<CommandResult>;
  readonly leave: () => Promise<CommandResult>;
}

/** The conversation that this page's character is in, if any. */
export function useDialog(): DialogState | undefined {
  const world = useWorld();
  const talk = useReading([], (her) => her.get(ConversationTrait));
  if (!talk) return undefined;
  const { npc, speaker, line, turn } = talk;
  return {
    npc,
    speaker,
    line,
    choices: talk.choices.map(({ text }) => text),
    choose: (choice) => sendCommand(world, npcsHandles.commands.choose, { turn, choice }),
    leave: () => sendCommand(world, npcsHandles.commands.leave, {}),
  };
}

/** Her conversation. A digit picks a choice, and Escape leaves. */
export function Dialog(): ReactNode {
  const dialog = useDialog();
  return (
    dialog && (
      <Hud area="bottom">
        <Conversation {...dialog} />
      </Hud>
    )
  );
}

function Conversation({ speaker, line, choices, choose, leave }: DialogState): ReactNode {
  const offered = choices.length > 0 ? choices : ["Continue"];
  const first = useRef<HTMLButtonElement>(null);
  useSheet(RULES);
  useFreePointer();
  useClaimedKeys(DIGITS, (choice) => void (choice < offered.length && choose(choice)));
  useClaimedKeys(["Escape"], () => void leave());
  // A player who is typing keeps her place.
  useEffect(() => {
    if (!document.activeElement?.matches("input, textarea")) first.current?.focus({ preventScroll: true });
  }, [line]);
  return (
    <section
      className="stepwell-panel stepwell-dialog"
      role="dialog"
      aria-label={speaker || "Conversation"}
      onKeyDown={moveFocus}
    >
      <header>
        <h2>{speaker}</h2>
        <button
          type="button"
          className="stepwell-button stepwell-close"
          aria-label="Leave"
          onClick={() => void leave()}
        >
          ×
        </button>
      </header>
      <p aria-live="polite">{line}</p>
      <div className="stepwell-choices">
        {offered.map((text, choice) => (
          <button
            key={choice}
            ref={choice === 0 ? first : null}
            type="button"
            className="stepwell-button"
            onClick={() => void choose(choice)}
          >
            {choice < DIGITS.length && <kbd>{choice + 1}</kbd>}
            {text}
          </button>
        ))}
      </div>
    </section>
  );
}

/** A bubble over each entity that is saying something aloud. */
export function SpeechBubbles(): ReactNode {
  return useQuery(SpeechTrait).map((entity) => <Bubble key={entity.id} entity={entity} />);
}

function Bubble({ entity }: { entity: Entity }): ReactNode {
  const text = useTrait(entity, SpeechTrait)?.text;
  useSheet(RULES);
  return (
    text && (
      <Label entity={entity}>
        <div className="stepwell-speech">{text}</div>
      </Label>
    )
  );
}

"use client";
import type { ReactNode } from "react";
import type { RoundsOptions } from "../generated/bindings.ts";
import { roundsHandles } from "../generated/handles.ts";
import { useWorld } from "../react/context.ts";
import { Hud } from "../react/stage/hud.tsx";
import { useSheet } from "../react/stage/sheet.ts";
import { useCharacter } from "../react/state.ts";
import { useWatched } from "../react/watch.ts";
import { isLevelUnlocked, readRound, type RoundReading } from "../rules/rounds.ts";
import { type CommandResult, sendCommand } from "../world/commands.ts";
import { firstCharacter } from "../world/input.ts";
import { useNotice } from "./notice.tsx";
import { titleOf } from "./reading.ts";
import { moveFocus, useFreePointer, useClaimedKeys } from "./shortcuts.ts";

const RULES = /* css */ `
.stepwell-round-status { order: -1; display: flex; align-items: baseline; gap: 16px; padding: 6px 16px; pointer-events: none; }
.stepwell-round-status span { color: var(--_dim); }
.stepwell-round-status strong { font-size: 19px; }
.stepwell-round-status [data-urgent="true"] { color: var(--_danger); }
.stepwell-round-screen { display: grid; justify-items: center; gap: 10px; width: 320px; padding: 16px 20px; text-align: center; }
.stepwell-round-screen[data-state="ready"] { margin-bottom: auto; }
.stepwell-round-screen h2 { font-size: 28px; line-height: 1.1; }
.stepwell-round-screen[data-state="won"] h2 { color: var(--_accent); }
.stepwell-round-screen[data-state="lost"] h2 { color: var(--_danger); }
.stepwell-round-screen p { color: var(--_dim); }
.stepwell-round-screen > div { display: flex; flex-wrap: wrap; justify-content: center; gap: 6px; }
@container stepwell-hud (width < 640px) or (height < 480px) {
  .stepwell-round-status { gap: 10px; padding: 4px 10px; font-size: 13px; }
  .stepwell-round-status strong { font-size: 15px; }
  .stepwell-round-screen { gap: 6px; padding: 10px 14px; }
  .stepwell-round-screen h2 { font-size: 22px; }
  .stepwell-grid:has(.stepwell-round-screen) .stepwell-target-frame { display: none; }
  .stepwell-grid:has(.stepwell-round-screen:not([data-state="ready"])) .stepwell-ability-bar { display: none; }
}
@container stepwell-hud (width >= 640px) and (height < 480px) {
  .stepwell-grid:has(.stepwell-round-screen):not(:has(.stepwell-bag, [data-area="top"] > :not(.stepwell-target-frame))) > [data-area="center"] { grid-area: 1 / 2 / 3 / 3; }
  .stepwell-round-screen { width: 280px; }
}
`;

/** Its clocks are whole seconds, so it renders once a second at most while nothing else changes. */
export interface RoundControls extends RoundReading {
  readonly levels: readonly { readonly name: string; readonly unlocked: boolean }[];
  readonly start: () => Promise<CommandResult>;
  readonly restart: () => Promise<CommandResult>;
  readonly chooseLevel: (level: string) => Promise<CommandResult>;
}

/** The round, with its clocks in whole seconds, and functions that send her round commands. */
export function useRound(): RoundControls {
  const world = useWorld();
  const reading = useWatched(() => {
    const [round, her] = [readRound(world), firstCharacter(world)];
    const { levels = [] } = world.plugins.find(({ name }) => name === "rounds")!.options as RoundsOptions;
    return {
      ...round,
      elapsedSeconds: Math.floor(round.elapsedSeconds),
      secondsLeft: round.secondsLeft && Math.ceil(round.secondsLeft),
      levels: levels.map(({ name }) => ({ name, unlocked: !!her && isLevelUnlocked(her, name) })),
    };
  });
  const { start, restart, chooseLevel } = roundsHandles.commands;
  return {
    ...reading,
    start: () => sendCommand(world, start, {}),
    restart: () => sendCommand(world, restart, {}),
    chooseLevel: (level) => sendCommand(world, chooseLevel, { level }),
  };
}

const clockOf = (seconds: number) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
const scoreOf = ({ score, target }: RoundReading) => `${Math.floor(score)}${target ? ` / ${target}` : ""}`;
const URGENT_SECONDS = 10;

/** The level, the score and the clock of a round in play. */
export function RoundStatus(): ReactNode {
  const round = useRound();
  const { level, score, target, secondsLeft, elapsedSeconds } = round;
  useSheet(RULES);
  if (round.state !== "playing") return null;
  return (
    <Hud area="top">
      <div className="stepwell-panel stepwell-round-status">
        {level && <span>{titleOf(level)}</span>}
        {(target !== undefined || score !== 0) && <strong aria-label="Score">{scoreOf(round)}</strong>}
        <strong role="timer" data-urgent={(secondsLeft ?? Infinity) <= URGENT_SECONDS}>
          {clockOf(secondsLeft ?? elapsedSeconds)}
        </strong>
      </div>
    </Hud>
  );
}

/** Between rounds: how the last one ended, the levels, and a button that Enter presses too. */
export function RoundScreen(): ReactNode {
  const [round, her] = [useRound(), useCharacter()];
  const [notice, refuse] = useNotice("refusal");
  return (
    <>
      {notice}
      {her && round.state !== "playing" && (
        <Hud area="center">
          <Intermission round={round} refuse={refuse} />
        </Hud>
      )}
    </>
  );
}

const REASONS = new Map([
  ["target", "The goal is reached."],
  ["time", "Time is up."],
  ["downed", "Everyone is down."],
  ["won", ""],
  ["lost", ""],
]);

function Intermission({
  round,
  refuse,
}: {
  round: RoundControls;
  refuse: (reason: string) => void;
}): ReactNode {
  const { state, level, levels, reason, score, target } = round;
  const tell = (answer: Promise<CommandResult>) =>
    void answer.then((result) => result.ok || refuse(result.reason));
  useSheet(RULES);
  useFreePointer();
  useClaimedKeys(["Enter"], () => tell(round.start()));
  const leadsOn = state === "won" && levels.length > 0 && level !== levels.at(-1)!.name;
  const title = state === "ready" ? titleOf(level) || "Ready?" : state === "won" ? "Victory" : "Defeat";
  const why = REASONS.get(reason) ?? titleOf(reason);
  return (
    <section
      className="stepwell-panel stepwell-round-screen"
      data-state={state}
      aria-label="Round"
      onKeyDown={moveFocus}
    >
      <h2 aria-live="polite">{title}</h2>
      {state !== "ready" && (
        <p>
          {why}
          {why && <br />}
          {(target !== undefined || score !== 0) && `Score ${scoreOf(round)} · `}
          Time {clockOf(round.elapsedSeconds)}
        </p>
      )}
      {levels.length > 1 && (
        <div role="group" aria-label="Levels">
          {levels.map(({ name, unlocked }) => (
            <button
              key={name}
              type="button"
              className="stepwell-button"
              disabled={!unlocked}
              aria-pressed={name === level}
              onClick={() => tell(round.chooseLevel(name))}
            >
              {titleOf(name)}
            </button>
          ))}
        </div>
      )}
      <button type="button" className="stepwell-button stepwell-primary" onClick={() => tell(round.start())}>
        {state === "ready" ? "Start" : leadsOn ? "Next level" : "Play again"}
        <kbd aria-hidden>Enter</kbd>
      </button>
    </section>
  );
}

// The round: the wave and the lamp while it is in play, and the way into the next one when it is not.
import { TICKS_PER_SECOND } from "stepwell";
import { HealthBar } from "stepwell/behaviours";
import { ConversationTrait } from "stepwell/npcs";
import { Hud, useCharacter, useHas, useKeys, useQueryFirst, useTrait, useWorld } from "stepwell/react";
import { type RoundControls, useRound } from "stepwell/rounds";
import { KeeperTrait } from "../classes/keeper.plugin.ts";
import { LampTrait } from "../monsters/shades.plugin.ts";
import { type NightName, NIGHTS } from "../rounds/nights.ts";
import { SiegeTrait } from "../rounds/siege.plugin.ts";

/** Clear of the palace, or on a phone, of her thumbs. */
const INTERVAL_AREA = matchMedia("(pointer: coarse)").matches ? "top" : "bottom";

const titleOf = (level: string) => NIGHTS[level as NightName].title;

export function Night() {
  const round = useRound();
  const isTalking = useHas(useCharacter(), ConversationTrait);
  if (round.state === "playing") return <Waves {...round} />;
  return !isTalking && <Interval {...round} />;
}

function Waves({ level, target }: RoundControls) {
  const world = useWorld();
  const { wave = 0, comesAt = 0, left = 0 } = useTrait(world, SiegeTrait) ?? {};
  // The round's clock renders this once a second.
  const seconds = Math.ceil((comesAt - world.tick) / TICKS_PER_SECOND);
  const lamp = useQueryFirst(LampTrait);
  return (
    <Hud area="top">
      <section className="stepwell-panel waves" aria-label="Round">
        <h2>
          {titleOf(level)} · wave {wave + 1} of {target}
        </h2>
        <p>
          {seconds > 0
            ? `${wave === 0 ? "Get to the lamp" : "Gather the spoils"}: ${seconds}`
            : `${left} left`}
        </p>
        <HealthBar of={lamp} label="Lamp" color="#d98a14" />
      </section>
    </Hud>
  );
}

function wordsFor({ state, reason, level }: RoundControls, isLast: boolean) {
  if (state === "ready") return ["The Last Lamp", "Shades are coming down the steps. Keep the lamp burning."];
  if (state === "lost")
    return ["Darkness falls", reason === "lamp" ? "The lamp is out." : "Every keeper is down."];
  return isLast
    ? ["Dawn", "The well is safe."]
    : ["The lamp burns on", `${titleOf(level)} is past. Mira will bless you, for a price.`];
}

function Interval(round: RoundControls) {
  const { state, level, levels, start, chooseLevel } = round;
  const banished = useTrait(useCharacter(), KeeperTrait, (keeper) => keeper.banished);
  const isLast = level === levels.at(-1)!.name;
  const [heading, line] = wordsFor(round, isLast);
  useKeys(["Enter", "GamepadStart"], (down) => down && void start());
  return (
    <Hud area={INTERVAL_AREA}>
      <section className="stepwell-panel interval" data-state={state} aria-label="Round">
        <h1 aria-live="polite">{heading}</h1>
        <p>
          {line} {!!banished && <small>You have banished {banished}.</small>}
        </p>
        <div>
          {levels.map(({ name, unlocked }) => (
            <button
              key={name}
              className="stepwell-button"
              disabled={!unlocked}
              aria-pressed={name === level}
              onClick={() => void chooseLevel(name)}
            >
              {titleOf(name)}
            </button>
          ))}
          <button className="stepwell-button stepwell-primary" onClick={() => void start()}>
            {state === "ready" ? "Begin" : state === "won" && !isLast ? "Next" : "Again"}{" "}
            <kbd aria-hidden>Enter</kbd>
          </button>
        </div>
      </section>
    </Hud>
  );
}

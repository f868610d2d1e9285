"use client";
import type { CSSProperties, ReactNode } from "react";
import { Hud } from "../../react/stage/hud.tsx";
import { useSheet } from "../../react/stage/sheet.ts";
import { initialsOf, shareOf, titleOf } from "../reading.ts";
import { capOf, DIGITS, useShortcut } from "../shortcuts.ts";
import { useAbilities, useAbility } from "./casting.ts";

const RULES = /* css */ `
.stepwell-ability-bar { order: 1; display: flex; flex-wrap: wrap; justify-content: center; gap: 6px; }
.stepwell-button.stepwell-ability {
  position: relative; flex-direction: column; gap: 0; width: 64px; height: 64px; padding: 6px 2px 0; overflow: clip;
  font-size: 22px; font-weight: 700; touch-action: none;
}
.stepwell-ability[data-ready="false"] > :is(span, small) { opacity: 0.5; }
.stepwell-ability:has(.stepwell-cooldown:not(:empty)) > span { opacity: 0.12; }
.stepwell-ability small { max-width: 100%; overflow: hidden; font-size: 10px; font-weight: 500; text-overflow: ellipsis; white-space: nowrap; }
.stepwell-hud .stepwell-ability kbd { position: absolute; left: 0; top: 0; border: 0; }
.stepwell-cooldown {
  position: absolute; inset: 0; display: grid; place-items: center; color: var(--_accent); font-size: 20px; text-shadow: var(--_outline);
  background: conic-gradient(transparent calc(1turn - var(--_left) * 1turn), rgb(0 0 0 / 0.7) 0);
}
@container stepwell-hud (width < 640px) or (height < 480px) {
  .stepwell-button.stepwell-ability { width: 60px; height: 52px; padding-top: 0; font-size: 18px; }
  .stepwell-ability small { font-size: 9px; }
}
`;

export interface AbilityBarProps {
  /** All that she has, unless given. */
  readonly abilities?: readonly string[];
  /** A key for each place: 1 to 9 unless given. */
  readonly keys?: readonly string[];
  readonly labels?: Readonly<Record<string, string>>;
  readonly icons?: Readonly<Record<string, ReactNode>>;
}

/** A button for each ability, with its key and its cooldown. */
export function AbilityBar({ abilities, keys = DIGITS, labels, icons }: AbilityBarProps): ReactNode {
  const granted = useAbilities();
  useSheet(RULES);
  return (
    <Hud area="bottom">
      <div className="stepwell-ability-bar" role="group" aria-label="Abilities">
        {(abilities ?? granted).map((name, place) => (
          <AbilityButton
            key={name}
            name={name}
            code={keys[place]}
            label={labels?.[name] ?? titleOf(name)}
            icon={icons?.[name]}
          />
        ))}
      </div>
    </Hud>
  );
}

function AbilityButton(props: { name: string; code?: string; label: string; icon: ReactNode }): ReactNode {
  const { name, code, label, icon = initialsOf(label) } = props;
  const { cast, ready, reason, cooldown } = useAbility(name);
  useShortcut(code ? [code] : [], () => void cast());
  return (
    <button
      type="button"
      className="stepwell-button stepwell-ability"
      aria-label={label}
      title={reason ?? label}
      // It takes no focus from a pointer, so Enter and Space stay the game's.
      onMouseDown={(event) => event.preventDefault()}
      data-ready={ready}
      // A second finger makes no click, and her first may be on the stick. A key's click has no `detail`.
      onPointerDown={(event) => void (event.button === 0 && cast())}
      onClick={(event) => void (event.detail === 0 && cast())}
    >
      <span>{icon}</span>
      <small>{label}</small>
      {cooldown && (
        <div
          className="stepwell-cooldown"
          style={{ "--_left": shareOf(cooldown.secondsLeft, cooldown.seconds) } as CSSProperties}
        >
          {cooldown.seconds > 1.5 && Math.ceil(cooldown.secondsLeft)}
        </div>
      )}
      {code && <kbd>{capOf(code)}</kbd>}
    </button>
  );
}

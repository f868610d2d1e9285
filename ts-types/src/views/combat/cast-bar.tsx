"use client";
import type { ReactNode } from "react";
import { CastCancelledEvent, CastingTrait, CastRefusedEvent } from "../../generated/handles.ts";
import { useEvent } from "../../react/messages.ts";
import { Hud } from "../../react/stage/hud.tsx";
import { useSheet } from "../../react/stage/sheet.ts";
import { useCharacter, useHas } from "../../react/state.ts";
import type { Entity } from "../../world/entity.ts";
import type { EventRecord } from "../../world/events.ts";
import { Bar } from "../bar.tsx";
import { useNotice } from "../notice.tsx";
import { titleOf } from "../reading.ts";
import { useCast } from "./casting.ts";

const RULES = /* css */ `
.stepwell-area > .stepwell-cast-bar { order: -1; width: 260px; }
.stepwell-cast-bar .stepwell-bar-fill { background-color: var(--stepwell-cast, #b98418); transition: none; }
`;

export function CastProgress({ caster }: { caster: Entity | undefined }): ReactNode {
  const cast = useCast(caster);
  useSheet(RULES);
  if (!cast) return null;
  const [label, reading] = [titleOf(cast.ability), `${cast.secondsLeft.toFixed(1)} s`];
  return (
    <Bar className="stepwell-cast-bar" role="progressbar" {...{ label, reading }} fraction={cast.progress} />
  );
}

/** Her cast's progress, and why one was refused or cut short. */
export function CastBar(): ReactNode {
  const her = useCharacter();
  const casting = useHas(her, CastingTrait);
  const [notice, refuse] = useNotice("refusal");
  const explain = ({ entity, value }: EventRecord<{ code: string; reason: string }>) =>
    // A player who presses quickly meets the global cooldown all the time.
    entity === her && value.code !== "global-cooldown" && refuse(value.reason);
  useEvent(CastRefusedEvent, explain);
  useEvent(CastCancelledEvent, explain);
  return (
    <>
      {!casting && notice}
      {casting && (
        <Hud area="bottom">
          <CastProgress caster={her} />
        </Hud>
      )}
    </>
  );
}

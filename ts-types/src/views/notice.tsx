"use client";
import { type ReactNode, useEffect, useState } from "react";
import { Hud } from "../react/stage/hud.tsx";
import { useSheet } from "../react/stage/sheet.ts";

const RULES = /* css */ `
.stepwell-notice { order: -4; padding: 4px 12px; pointer-events: none; }
.stepwell-notice[data-kind="refusal"] { color: color-mix(in srgb, var(--_danger) 60%, var(--_text)); }
.stepwell-notice::first-letter { text-transform: uppercase; }
`;
const SHOWN_MS = 2500;

/** A line that stays on the HUD for a moment, and the function that says one. */
export function useNotice(kind: "refusal" | "news"): [ReactNode, (text: string) => void] {
  const [notice, setNotice] = useState<{ text: string }>();
  useSheet(RULES);
  useEffect(() => {
    const timer = notice && setTimeout(setNotice, SHOWN_MS, undefined);
    return () => clearTimeout(timer);
  }, [notice]);
  const node = notice && (
    <Hud area="bottom">
      <div className="stepwell-panel stepwell-notice" data-kind={kind} role="status">
        {notice.text}
      </div>
    </Hud>
  );
  return [node, (text) => setNotice({ text })];
}

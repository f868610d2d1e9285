"use client";
import type { ReactNode } from "react";
import { useSheet } from "../react/stage/sheet.ts";

const RULES = /* css */ `@layer base {
.stepwell-bar {
  position: relative; display: flex; align-items: center; justify-content: space-between; gap: 8px;
  width: min(220px, 44cqw); height: 22px; padding: 0 8px; overflow: clip; isolation: isolate; pointer-events: none;
  border-radius: calc(var(--_radius) * 0.6); background: var(--_panel); box-shadow: 0 0 0 1px var(--_line);
  font-size: 12.5px; font-weight: 600; white-space: nowrap; text-shadow: 0 1px 2px #000;
}
.stepwell-bar > span:first-of-type { overflow: hidden; text-overflow: ellipsis; }
.stepwell-bar-fill {
  position: absolute; inset: 0; z-index: -1; transform-origin: left; transition: scale 0.15s;
  background: linear-gradient(rgb(255 255 255 / 0.14), rgb(0 0 0 / 0.2)) var(--stepwell-resource, #3b7fe0);
}
@container stepwell-hud (height < 480px) { .stepwell-bar { width: 150px; } }
.stepwell-health .stepwell-bar-fill { background-color: var(--stepwell-health, #35a055); }
.stepwell-pin .stepwell-bar { width: 56px; height: 6px; margin-inline: auto; font-size: 0; box-shadow: 0 0 0 1.5px var(--_panel); }
}`;

export interface BarProps {
  readonly className: string;
  readonly label: string;
  /** Its right-hand text. */
  readonly reading: string;
  readonly fraction: number;
  readonly color?: string;
  readonly role?: "meter" | "progressbar";
}

export function Bar({ className, label, reading, fraction, color, role = "meter" }: BarProps): ReactNode {
  useSheet(RULES);
  return (
    <div
      className={`stepwell-bar ${className}`}
      role={role}
      aria-label={label}
      aria-valuenow={Math.round(fraction * 100)}
      aria-valuetext={reading}
    >
      <div className="stepwell-bar-fill" style={{ scale: `${fraction} 1`, backgroundColor: color }} />
      <span>{label}</span>
      <span>{reading}</span>
    </div>
  );
}

import { AREAS } from "./areas.ts";

/** The HUD's grid, and the panels and buttons that every view shares. A view's own rules outrank their layer. */
export const HUD_RULES = /* css */ `@layer base {
.stepwell-hud {
  --_accent: var(--stepwell-accent, #f4c152);
  --_danger: var(--stepwell-danger, #f0605a);
  --_panel: var(--stepwell-panel, rgb(17 21 31 / 0.92));
  --_text: var(--stepwell-text, #f3f1ea);
  --_radius: var(--stepwell-radius, 10px);
  --_line: color-mix(in srgb, var(--_text) 18%, transparent);
  --_dim: color-mix(in srgb, var(--_text) 72%, transparent);
  --_outline: 0 1px 2px #000, 0 0 4px #000;
  position: fixed; inset: 0; z-index: 10; overflow: clip; container: stepwell-hud / size; pointer-events: none;
  color: var(--_text); font: 15px/1.35 var(--stepwell-font, system-ui, sans-serif);
  font-variant-numeric: tabular-nums; text-align: start; -webkit-user-select: none; user-select: none;
}
.stepwell-hud * { box-sizing: border-box; }
.stepwell-over { position: absolute; inset: 0; }
.stepwell-pin { position: absolute; left: 0; top: 0; width: max-content; transform: translate(-50%, -100%); }
.stepwell-grid {
  position: absolute; inset: 0; z-index: 2; display: grid; gap: 8px;
  padding: max(12px, env(safe-area-inset-top)) max(12px, env(safe-area-inset-right))
    max(12px, env(safe-area-inset-bottom)) max(12px, env(safe-area-inset-left));
  grid-template: "top-left top top-right" auto "center center center" minmax(0, 1fr)
    "bottom-left bottom bottom-right" auto / 1fr auto 1fr;
}
.stepwell-area { display: flex; flex-direction: column; align-items: center; gap: 8px; }
:where(.stepwell-area) > * { pointer-events: auto; max-width: calc(100cqw - 24px); }
${AREAS.map((area) => `.stepwell-area[data-area="${area}"] { grid-area: ${area}; }`).join("")}
.stepwell-area[data-area$="left"] { align-items: start; }
.stepwell-area[data-area$="right"] { align-items: end; }
.stepwell-area[data-area^="bottom"] { justify-content: end; }
.stepwell-area[data-area="center"] { flex-direction: row; justify-content: safe center; min-width: 0; }
.stepwell-area[data-area="center"] > * { max-height: 100%; min-height: 0; overflow: auto; }
@container stepwell-hud (width < 640px) {
  .stepwell-grid {
    grid-template: "top-left top-right top-right" auto "top top top" auto "center center center" minmax(0, 1fr)
      "bottom-left bottom-left bottom-left" auto "bottom bottom bottom-right" auto / auto 1fr auto;
    column-gap: 0;
  }
  .stepwell-area[data-area="center"] { flex-direction: column; }
  .stepwell-area[data-area="bottom-right"]:not(:empty) { margin-left: 8px; }
}
@container stepwell-hud (width >= 640px) and (height < 480px) {
  .stepwell-grid {
    grid-template-areas: "top-left top top-right" "bottom-left center bottom-right" "bottom-left bottom bottom-right";
  }
}
@container stepwell-hud (width < 640px) or (height < 480px) {
  .stepwell-area[data-area="top"] { flex-flow: row wrap; align-items: start; justify-content: center; }
}
/* The corners belong to the touch controls, where a page has them. */
:root:has(.stepwell-touch-stick) {
  @container stepwell-hud (width < 640px) { .stepwell-grid { bottom: 132px; } }
  @container stepwell-hud (width >= 640px) { .stepwell-area[data-area^="bottom-"] { min-width: 132px; padding-bottom: 132px; } }
}
@media (pointer: coarse) { .stepwell-hud kbd { display: none; } }
.stepwell-panel {
  padding: 10px 14px; border: 1px solid var(--_line); border-radius: var(--_radius); background: var(--_panel);
  box-shadow: 0 4px 18px rgb(0 0 0 / 0.3); overflow-wrap: anywhere; scrollbar-width: thin;
}
.stepwell-panel :is(h2, h3, p) { margin: 0; font-size: inherit; }
.stepwell-panel header { display: flex; align-items: center; justify-content: space-between; gap: 8px; }
.stepwell-button {
  display: inline-flex; align-items: center; justify-content: center; gap: 8px; min-height: 36px; padding: 4px 14px;
  border: 1px solid var(--_line); border-radius: calc(var(--_radius) * 0.8); color: inherit; font: inherit;
  background: color-mix(in srgb, var(--_text) 8%, var(--_panel)); cursor: pointer; touch-action: manipulation;
}
.stepwell-button:disabled { opacity: 0.45; cursor: default; }
.stepwell-button[aria-pressed="true"] { border-color: var(--_accent); box-shadow: inset 0 0 0 1px var(--_accent); }
.stepwell-button.stepwell-primary { background: var(--_accent); color: #1b1608; font-weight: 650; }
.stepwell-button.stepwell-close { width: 32px; min-height: 32px; margin: -4px -8px -4px 0; padding: 0; border: 0; background: none; flex: none; font-size: 20px; }
.stepwell-hud :focus-visible { outline: 2px solid var(--_text); outline-offset: 1px; }
.stepwell-hud kbd {
  min-width: 20px; padding: 0 5px; border: 1px solid; border-radius: 5px; flex: none; opacity: 0.7;
  font: inherit; font-size: 12px; line-height: 18px; text-align: center;
}
@media (hover: hover) { .stepwell-button:enabled:hover { filter: brightness(1.25); } }
@media (pointer: coarse) {
  .stepwell-button { min-height: 44px; }
  .stepwell-button.stepwell-close { width: 44px; min-height: 44px; margin: -10px -14px -10px 0; }
}
@media (prefers-reduced-motion) { .stepwell-hud * { transition: none !important; } }
}`;

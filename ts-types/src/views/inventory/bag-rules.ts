export const COLUMNS = 5;

export const BAG_RULES = /* css */ `
.stepwell-bag { display: grid; gap: 8px; align-content: start; width: 308px; margin-left: auto; align-self: start; }
.stepwell-bag h3 { color: var(--_dim); font-size: 12px; font-weight: 500; }
.stepwell-slots { display: grid; grid-template-columns: repeat(${COLUMNS}, 1fr); gap: 5px; }
.stepwell-button.stepwell-slot { position: relative; min-width: 0; aspect-ratio: 1; padding: 0; font-size: 22px; }
.stepwell-button.stepwell-slot:empty { background: rgb(0 0 0 / 0.22); }
.stepwell-icon { display: grid; place-items: center; width: 76%; height: 76%; overflow: clip; border-radius: 22%; }
.stepwell-icon[data-initials="true"] { background: var(--_tint); color: #14161c; font-size: 15px; font-weight: 700; }
.stepwell-icon[data-initials="false"] { color: var(--_tint); }
.stepwell-count { position: absolute; right: 1px; bottom: 1px; padding: 0 4px; border-radius: 6px; background: #000c; color: #fff; font-size: 11px; font-weight: 700; }
.stepwell-item {
  position: sticky; bottom: -10px; display: grid; gap: 4px; margin: 0 -14px -10px; padding: 8px 14px 10px;
  border-top: 1px solid var(--_line); background: rgb(from var(--_panel) r g b / 1); font-size: 14px;
}
.stepwell-item p { color: var(--_dim); }
.stepwell-item p::first-letter { text-transform: uppercase; }
.stepwell-item [role="alert"] { color: var(--_danger); }
.stepwell-item > div { display: flex; flex-wrap: wrap; gap: 6px; }
.stepwell-item .stepwell-button { padding-inline: 10px; }
/* On a small screen it takes the room of the other views while it is open. */
@container stepwell-hud (width < 640px) or (height < 480px) {
  .stepwell-grid:has(.stepwell-bag) :is([data-area="top"], [data-area^="bottom"], [data-area="center"] > :not(.stepwell-bag)) { display: none; }
  .stepwell-bag { margin: 0 0 auto; align-self: center; }
}
@container stepwell-hud (width >= 640px) and (height < 480px) {
  .stepwell-grid:has(.stepwell-bag) > [data-area="center"] { grid-area: 2 / 1 / 4 / 4; }
  .stepwell-bag { grid-template-columns: 230px 1fr; column-gap: 14px; width: clamp(420px, 100cqw - 300px, 520px); }
  .stepwell-bag > * { grid-column: 1; }
  .stepwell-bag > header { grid-column: 1 / 3; }
  .stepwell-item { grid-area: 2 / 2 / span 4; top: 0; bottom: auto; align-self: start; margin: 0; padding: 0; border: 0; background: none; }
}
`;

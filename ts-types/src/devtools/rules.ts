export const RULES = /* css */ `
.stepwell-devtools, .stepwell-devtools-handle {
  --_ink: #dfe4ee; --_faint: #98a2b6; --_edge: #2c3444; --_mark: #6fb4ff;
  position: fixed; z-index: 3; pointer-events: auto; background: #12161f; color: var(--_ink); color-scheme: dark;
  font: 12px/1.5 system-ui, sans-serif;
}
.stepwell-devtools-handle {
  left: 0; top: 34%; padding: 10px 3px; border: 1px solid var(--_edge); border-left: 0; border-radius: 0 6px 6px 0;
  writing-mode: vertical-rl; opacity: 0.7; cursor: pointer;
}
.stepwell-devtools {
  inset: 0 auto 0 0; display: grid; grid-template: auto minmax(0, 1fr) auto / minmax(0, 1fr); width: 400px;
  box-shadow: 0 0 0 1px var(--_edge); font-variant-numeric: tabular-nums; -webkit-user-select: text; user-select: text;
  scrollbar-width: thin; overflow-wrap: anywhere;
  @media (width < 640px) { inset: auto 0 0; width: auto; height: 62%; }

  :is(h2, h3, p, dl, dd, ol, figure) { margin: 0; font-size: inherit; }
  :is(code, dd, dt, td:first-child, summary, del, ins, [role="treeitem"]) { font-family: ui-monospace, monospace; }
  :is(p, small, dt, th, output, li::marker) { color: var(--_faint); font-size: inherit; }
  h2 { margin: 12px 0 4px; border-bottom: 1px solid var(--_edge); font-size: 13px; }
  section:first-child > h2 { margin-top: 0; }
  h3 small { font-weight: 400; }
  h3 { margin-top: 6px; color: var(--_mark); }
  ol { padding-left: 30px; }
  li > small { float: right; }
  article { padding: 4px 0; border-bottom: 1px solid var(--_edge); }
  summary { padding: 2px 0; color: var(--_mark); cursor: pointer; }
  dl > div { display: grid; grid-template-columns: 140px minmax(0, 1fr); gap: 8px; }
  details > :is(dl, p) { padding-left: 13px; }
  :is(ins, [data-good="true"]) { color: #62d99a; text-decoration: none; }
  :is(del, [data-good="false"]) { color: #ff8f87; text-decoration: none; }
  :where(button, select, input[type="search"]) {
    min-width: 0; padding: 3px 8px; border: 1px solid var(--_edge); border-radius: 5px; background: #1b212e; color: inherit; font: inherit;
  }
  button { flex: none; cursor: pointer; }
  button[aria-pressed="true"] { border-color: var(--_mark); }
  input { accent-color: var(--_mark); }
  :focus-visible { outline: 1px solid var(--_mark); outline-offset: -1px; }

  > header { display: flex; justify-content: space-between; border-bottom: 1px solid var(--_edge); }
  > header button { padding: 10px; border: 0; border-radius: 0; background: none; color: var(--_faint); }
  > header > button { padding: 0 14px; font-size: 18px; }
  [role="tablist"] { display: flex; overflow-x: auto; }
  [role="tab"][aria-selected="true"] { color: var(--_ink); box-shadow: inset 0 -2px var(--_mark); }
  [role="tabpanel"] { padding: 10px; overflow: auto; }
  > footer { display: flex; gap: 16px; padding: 8px 10px; border-top: 1px solid var(--_edge); }
  > footer label { display: flex; align-items: center; gap: 4px; }

  .stepwell-tools { display: flex; align-items: center; justify-content: space-between; gap: 8px; margin-bottom: 6px; }
  .stepwell-tools > :is(input, select) { flex: 1; min-width: 0; }
  .stepwell-tools > span { min-width: 48px; text-align: end; }
  .stepwell-tools > span:first-child { min-width: 110px; text-align: start; }

  .stepwell-entities { display: grid; grid-template: auto minmax(0, 2fr) minmax(0, 3fr) / minmax(0, 1fr); height: 100%; }
  .stepwell-entities > section { overflow: auto; }
  [role="tree"] { overflow: hidden auto; border: 1px solid var(--_edge); border-radius: 5px; }
  [role="tree"] > div { position: relative; }
  [role="treeitem"] {
    position: absolute; inset-inline: 0; overflow: hidden; line-height: 24px; white-space: nowrap; text-overflow: ellipsis; cursor: pointer;
  }
  [role="treeitem"][aria-selected="true"] { background: #23395a; }
  [role="treeitem"] i { display: inline-block; width: 18px; font-style: normal; text-align: center; }
  [role="treeitem"] b { color: var(--_mark); font-weight: 400; }

  table { width: 100%; border-collapse: collapse; color: inherit; font: inherit; }
  :is(th, td) { padding: 2px 4px; font-weight: 400; text-align: start; }
  :is(th, td):not(:first-child) { white-space: nowrap; }
  :is(th, td):last-child { text-align: end; }
  tbody tr { background: linear-gradient(#23395a, #23395a) left no-repeat; }

  .stepwell-graphs { display: grid; gap: 6px; margin: 10px 0; }
  figcaption small { float: right; }
  svg { display: block; width: 100%; height: 40px; border-radius: 4px; background: #1b212e; }
  polygon { fill: var(--_mark); opacity: 0.18; }
  polyline { fill: none; stroke: var(--_mark); stroke-width: 1.5; vector-effect: non-scaling-stroke; }
}
.stepwell-marker { padding: 1px 6px; border-radius: 4px; background: #6fb4ff; color: #12161f; font: 12px ui-monospace, monospace; }
`;

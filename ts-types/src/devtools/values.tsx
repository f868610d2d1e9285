import type { ReactNode } from "react";

const MOST_ITEMS = 12;
const MOST_LETTERS = 300;

/** A value on one line. Numbers are rounded, and a long list or text is cut short. */
export function brief(value: unknown): string {
  if (typeof value === "number")
    return String(Number.isInteger(value) ? value : Number(value.toFixed(3)) || Number(value.toPrecision(2)));
  if (typeof value === "string")
    return JSON.stringify(value.length > MOST_LETTERS ? `${value.slice(0, MOST_LETTERS)}…` : value);
  if (typeof value !== "object" || value === null) return String(value);
  const keys = Array.isArray(value) ? undefined : Object.keys(value);
  const items = Object.values(value);
  const shown = items
    .slice(0, MOST_ITEMS)
    .map((item, index) => (keys ? `${keys[index]}: ` : "") + brief(item));
  if (items.length > MOST_ITEMS) shown.push(`… ${items.length} in all`);
  return keys ? `{${shown.join(", ")}}` : `[${shown.join(", ")}]`;
}

export function Fields({ of }: { of: object }): ReactNode {
  return (
    <dl>
      {Object.entries(of).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{brief(value)}</dd>
        </div>
      ))}
    </dl>
  );
}

"use client";
import { type KeyboardEvent, type ReactNode, useId, useMemo, useRef, useState } from "react";
import { useWorld } from "../react/context.ts";
import { Label } from "../react/stage/label.tsx";
import type { Entity } from "../world/entity.ts";
import { describeEntity } from "../world/inspect.ts";
import { storeOf } from "../world/world.ts";
import { readBranches, type Row, rowsOf } from "./outline.ts";
import { useSample } from "./sample.ts";
import { Fields } from "./values.tsx";

const ROW_PIXELS = 24;
/** More than the tallest list shows at once. */
const ROWS_DRAWN = 48;

export function Entities(): ReactNode {
  const world = useWorld();
  const branches = useSample(() => readBranches(world), 500);
  const [search, setSearch] = useState("");
  const [folded, setFolded] = useState<ReadonlySet<Entity>>(new Set());
  const [chosen, setChosen] = useState<Entity>();
  const [top, setTop] = useState(0);
  const rows = useMemo(() => rowsOf(branches, search, folded), [branches, search, folded]);
  const [list, id] = [useRef<HTMLDivElement>(null), useId()];
  const first = Math.max(0, Math.min(top, rows.length - ROWS_DRAWN));
  const fold = (entity: Entity) => setFolded(folded.symmetricDifference(new Set([entity])));

  function press(event: KeyboardEvent): void {
    const at = rows.findIndex(({ branch }) => branch.entity === chosen);
    if (chosen && event.code === (folded.has(chosen) ? "ArrowRight" : "ArrowLeft")) return fold(chosen);
    const to = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: rows.length - 1 }[event.code];
    if (to === undefined || !rows[to]) return;
    event.preventDefault();
    setChosen(rows[to].branch.entity);
    const { scrollTop, clientHeight } = list.current!;
    list.current!.scrollTop = Math.min(
      to * ROW_PIXELS,
      Math.max(scrollTop, (to + 1) * ROW_PIXELS - clientHeight),
    );
  }

  function draw(
    { branch: { entity, name, traits, children, id: serial }, depth }: Row,
    index: number,
  ): ReactNode {
    const open = children.length > 0 && !search ? !folded.has(entity) : undefined;
    return (
      <div
        key={serial}
        id={entity === chosen ? id : undefined}
        role="treeitem"
        aria-level={depth + 1}
        aria-selected={entity === chosen}
        aria-expanded={open}
        style={{
          top: (first + index) * ROW_PIXELS,
          height: ROW_PIXELS,
          paddingLeft: Math.min(depth, 10) * 14,
        }}
        onClick={() => setChosen(entity)}
      >
        <i onClick={() => fold(entity)}>{open !== undefined && (open ? "▾" : "▸")}</i>
        <b>#{serial}</b> {name} <small>{traits.join(" ")}</small>
      </div>
    );
  }

  return (
    <div className="stepwell-entities">
      <div className="stepwell-tools">
        <input
          type="search"
          aria-label="Search entities"
          placeholder="Name, trait or #id"
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
        <output>{search ? `${rows.length} of ${branches.length}` : branches.length}</output>
        <button type="button" aria-pressed={!chosen} onClick={() => setChosen(undefined)}>
          World
        </button>
      </div>
      <div
        ref={list}
        role="tree"
        aria-label="Entities"
        aria-activedescendant={chosen && id}
        tabIndex={0}
        onKeyDown={press}
        onScroll={({ currentTarget }) => setTop(Math.floor(currentTarget.scrollTop / ROW_PIXELS))}
      >
        <div style={{ height: rows.length * ROW_PIXELS }}>
          {rows.slice(first, first + ROWS_DRAWN).map(draw)}
        </div>
      </div>
      <Traits key={chosen?.id} entity={chosen} />
    </div>
  );
}

/** With no entity, the world's own. */
function Traits({ entity }: { entity: Entity | undefined }): ReactNode {
  const world = useWorld();
  const traits = useSample(() => {
    const holder = entity ?? storeOf("Devtools", world).entityAt(0);
    return holder.isAlive() ? describeEntity(holder).traits : undefined;
  }, 100);
  return (
    <section aria-label="Traits" tabIndex={0}>
      <h2>{entity ? `#${entity.id}` : "World"}</h2>
      {!traits && <p>It has been destroyed.</p>}
      {Object.entries(traits ?? {}).map(([name, fields]) => (
        <details key={name} open>
          <summary>{name}</summary>
          <Fields of={fields} />
        </details>
      ))}
      {entity && (
        <Label entity={entity}>
          <span className="stepwell-marker">#{entity.id}</span>
        </Label>
      )}
    </section>
  );
}

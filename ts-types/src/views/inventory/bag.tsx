"use client";
import { type CSSProperties, type ReactNode, useEffect, useRef, useState } from "react";
import { readItem } from "../../define/item.ts";
import { isPlainObject } from "../../errors.ts";
import { BagTrait, LootedEvent } from "../../generated/handles.ts";
import { useEvent } from "../../react/messages.ts";
import { Hud } from "../../react/stage/hud.tsx";
import { useSheet } from "../../react/stage/sheet.ts";
import { useCharacter, useHas } from "../../react/state.ts";
import { useNotice } from "../notice.tsx";
import { colorOf, initialsOf, titleOf } from "../reading.ts";
import { capOf, moveFocus, useClaimedKeys, useFreePointer, useShortcut } from "../shortcuts.ts";
import { BAG_RULES, COLUMNS } from "./bag-rules.ts";
import { type BagState, useBag } from "./hooks.ts";

export interface BagPanelProps {
  /** What opens and closes it: I and B unless given. */
  readonly keys?: readonly string[];
  /** An item's picture. Unless given it is the text of its `data.icon`, or its initials, in its `data.color`. */
  readonly renderIcon?: (item: string) => ReactNode;
}

const labelOf = (item: string) => readItem(item)?.label ?? titleOf(item);

function plainIcon(item: string): ReactNode {
  const data = readItem(item)?.data;
  const { icon, color } = isPlainObject(data) ? data : {};
  const style = { "--_tint": typeof color === "string" ? color : colorOf(item) } as CSSProperties;
  return (
    <span className="stepwell-icon" data-initials={typeof icon !== "string"} style={style}>
      {typeof icon === "string" ? icon : initialsOf(labelOf(item))}
    </span>
  );
}

/** A button that opens her bag and equipment, and a word for each thing that she picks up. */
export function BagPanel({ keys = ["KeyI", "KeyB"], renderIcon = plainIcon }: BagPanelProps): ReactNode {
  const her = useCharacter();
  const carries = useHas(her, BagTrait);
  const [open, setOpen] = useState(false);
  const [notice, tell] = useNotice("news");
  useEvent(
    LootedEvent,
    ({ entity, value }) => entity === her && tell(`+${value.count} ${labelOf(value.item)}`),
  );
  useShortcut(carries ? keys : [], () => setOpen(!open));
  if (!carries) return null;
  return (
    <>
      {notice}
      <Hud area="top-right">
        <button
          type="button"
          className="stepwell-button stepwell-bag-button"
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        >
          {keys.length > 0 && <kbd aria-hidden>{capOf(keys[0])}</kbd>}
          Bag
        </button>
      </Hud>
      {open && (
        <Hud area="center">
          <Contents renderIcon={renderIcon} close={() => setOpen(false)} />
        </Hud>
      )}
    </>
  );
}

function Contents({
  renderIcon,
  close,
}: {
  renderIcon: (item: string) => ReactNode;
  close: () => void;
}): ReactNode {
  const bag = useBag();
  /** A place in the bag, or the name of one in her equipment. */
  const [chosen, setChosen] = useState<number | string>(0);
  /** The slot whose stack waits for a place to go. */
  const [lifted, setLifted] = useState<number>();
  const grid = useRef<HTMLDivElement>(null);
  useSheet(BAG_RULES);
  useFreePointer();
  useClaimedKeys(["Escape"], () => (lifted === undefined ? close() : setLifted(undefined)));
  const focus = (slot: number) => (grid.current!.children[slot] as HTMLElement | undefined)?.focus();
  useEffect(() => focus(0), []);
  // A button that had the focus may have gone with its item.
  useEffect(() => {
    if (document.activeElement === document.body)
      grid.current!.querySelector<HTMLElement>('[tabindex="0"]')?.focus();
  }, [bag.slots]);

  function press(slot: number): void {
    if (lifted !== undefined && lifted !== slot) void bag.move(lifted, slot);
    setLifted(undefined);
    setChosen(slot);
  }

  return (
    <section className="stepwell-panel stepwell-bag" aria-label="Bag">
      <header>
        <h2>Bag</h2>
        <button type="button" className="stepwell-button stepwell-close" aria-label="Close" onClick={close}>
          ×
        </button>
      </header>
      {bag.worn.length > 0 && (
        <>
          <h3>Equipped</h3>
          <div
            className="stepwell-slots"
            role="group"
            aria-label="Equipped"
            onKeyDown={(event) => moveFocus(event, COLUMNS)}
          >
            {bag.worn.map(({ slot, item }) => (
              <button
                key={slot}
                type="button"
                className="stepwell-button stepwell-slot"
                aria-label={`${labelOf(item)}, ${slot}`}
                aria-pressed={chosen === slot}
                onClick={() => setChosen(slot)}
              >
                {renderIcon(item)}
              </button>
            ))}
          </div>
          <h3>Carried</h3>
        </>
      )}
      <div
        ref={grid}
        className="stepwell-slots"
        role="group"
        aria-label="Carried"
        onKeyDown={(event) => moveFocus(event, COLUMNS)}
      >
        {bag.slots.map((stack, slot) => (
          <button
            key={slot}
            type="button"
            className="stepwell-button stepwell-slot"
            aria-label={stack ? `${labelOf(stack.item)}, ${stack.count}` : `Empty slot ${slot + 1}`}
            aria-pressed={chosen === slot}
            tabIndex={slot === (typeof chosen === "number" ? chosen : 0) ? 0 : -1}
            draggable={stack !== undefined}
            onFocus={() => setChosen(slot)}
            onClick={() => press(slot)}
            onDragStart={() => setLifted(slot)}
            onDragOver={(event) => event.preventDefault()}
            onDrop={() => press(slot)}
            onDragEnd={() => setLifted(undefined)}
          >
            {stack && renderIcon(stack.item)}
            {stack && stack.count > 1 && <span className="stepwell-count">{stack.count}</span>}
          </button>
        ))}
      </div>
      <div className="stepwell-item" onKeyDown={moveFocus}>
        {lifted === undefined ? (
          <Details bag={bag} chosen={chosen} lift={(slot) => (setLifted(slot), focus(slot))} />
        ) : (
          <p>Choose a slot for it.</p>
        )}
        {bag.refusal && <p role="alert">{bag.refusal}</p>}
      </div>
    </section>
  );
}

function Details({
  bag,
  chosen,
  lift,
}: {
  bag: BagState;
  chosen: number | string;
  lift: (slot: number) => void;
}): ReactNode {
  const item = (typeof chosen === "number" ? bag.slots[chosen] : bag.worn.find(({ slot }) => slot === chosen))
    ?.item;
  if (item === undefined) return <p>{bag.slots.some(Boolean) ? "Choose an item." : "It is empty."}</p>;
  const { description, use, equip, droppable } = readItem(item) ?? {};
  const verbs: Record<string, () => unknown> =
    typeof chosen === "string"
      ? { Unequip: () => bag.unequip(chosen) }
      : {
          ...(use && { Use: () => bag.use(item) }),
          ...(equip && { Equip: () => bag.equip(item) }),
          Move: () => lift(chosen),
          ...(droppable && { Drop: () => bag.drop(chosen) }),
        };
  return (
    <>
      <strong>{labelOf(item)}</strong>
      {description && <p>{description}</p>}
      <div>
        {Object.entries(verbs).map(([verb, act]) => (
          <button key={verb} type="button" className="stepwell-button" onClick={() => void act()}>
            {verb}
          </button>
        ))}
      </div>
    </>
  );
}

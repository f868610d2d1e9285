"use client";
// Keys for views. The view that appeared last hears a key first, so Escape closes one thing at a time.
import { type KeyboardEvent as ReactKeyboardEvent, useEffect, useEffectEvent } from "react";
import { useHeadless } from "../react/context.ts";
import { isTyping } from "../react/input/keyboard.ts";

const taken = new WeakSet<Event>();
const listeners: ((event: KeyboardEvent) => void)[] = [];

function press(event: KeyboardEvent): void {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || isTyping(event)) return;
  // Enter belongs to the control that has the focus.
  if (
    event.code === "Enter" &&
    event.target instanceof Element &&
    event.target.matches(":is(button, a, summary):focus-visible")
  )
    return;
  for (const listener of listeners.toReversed()) if (!taken.has(event)) listener(event);
}

/** Calls `act` with the place in `codes` of each key that is pressed. They are values of `KeyboardEvent.code`. */
export function useShortcut(
  codes: readonly string[] | false,
  act: (index: number, event: KeyboardEvent) => void,
): void {
  const active = !useHeadless() && codes !== false;
  const hear = useEffectEvent((event: KeyboardEvent) => {
    const index = codes ? codes.indexOf(event.code) : -1;
    if (index < 0) return;
    taken.add(event);
    event.preventDefault();
    act(index, event);
  });
  useEffect(() => {
    if (!active) return;
    const listener = (event: KeyboardEvent) => hear(event);
    listeners.push(listener);
    window.addEventListener("keydown", press);
    return () => {
      listeners.splice(listeners.indexOf(listener), 1);
      if (listeners.length === 0) window.removeEventListener("keydown", press);
    };
  }, [active]);
}

export const DIGITS = Array.from({ length: 9 }, (_, index) => `Digit${index + 1}`);

/** A key's code as its cap shows it. */
export const capOf = (code: string): string => code.replace(/^(Key|Digit)/, "");

/** For a panel's `onKeyDown`: arrows move among its buttons, by `columns` up and down, and no longer steer her. */
export function moveFocus(event: ReactKeyboardEvent<HTMLElement>, columns = 1): void {
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.code];
  if (step || event.code === "Space") event.stopPropagation();
  if (!step) return;
  event.preventDefault();
  const buttons = [...event.currentTarget.querySelectorAll<HTMLElement>("button:enabled")];
  buttons[buttons.indexOf(event.target as HTMLElement) + step]?.focus();
}

/** Gives a player her pointer back, as a panel that she must click appears. */
export function useFreePointer(): void {
  useEffect(() => {
    if (document.pointerLockElement) document.exitPointerLock();
  }, []);
}

"use client";
// Keys for views.
import { type KeyboardEvent as ReactKeyboardEvent, useEffect, useEffectEvent } from "react";
import { useSession } from "../react/context.ts";
import { useKeys } from "../react/input/hooks.ts";
import { isTyping } from "../react/input/keyboard.ts";

/** Calls `act` as one of some keys or buttons goes down. */
export const useShortcut = (keys: readonly string[], act: () => void): void =>
  useKeys(keys, (down) => down && act());

/** The newest last. Each says whether it took the key. */
const claims: ((code: string) => boolean)[] = [];

function press(event: KeyboardEvent): void {
  const { code, target, repeat, ctrlKey, metaKey, altKey } = event;
  if (repeat || ctrlKey || metaKey || altKey || isTyping(event)) return;
  // Enter belongs to the control that has the focus.
  if (code === "Enter" && target instanceof Element && target.matches("button, a, summary")) return;
  if (!claims.findLast((claim) => claim(code))) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * Takes some keys from the game and from older views, so a digit that answers a dialog casts no spell, and Escape
 * closes one thing at a time. `act` gets the key's place in `codes`.
 */
export function useClaimedKeys(codes: readonly string[], act: (index: number) => void): void {
  const active = !useSession().headless && codes.length > 0;
  const hear = useEffectEvent((code: string) => {
    if (codes.includes(code)) act(codes.indexOf(code));
    return codes.includes(code);
  });
  useEffect(() => {
    if (!active) return;
    const claim = (code: string) => hear(code);
    claims.push(claim);
    window.addEventListener("keydown", press, { capture: true });
    return () => {
      claims.splice(claims.indexOf(claim), 1);
      if (claims.length === 0) window.removeEventListener("keydown", press, { capture: true });
    };
  }, [active]);
}

export const DIGITS = Array.from({ length: 9 }, (_, index) => `Digit${index + 1}`);

/** A key's code as its cap shows it. */
export const capOf = (code: string): string => code.replace(/^(Key|Digit|Gamepad)/, "");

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

import type { Controls } from "./controls.ts";

const NOT_TEXT = new Set([
  "button",
  "checkbox",
  "color",
  "file",
  "image",
  "radio",
  "range",
  "reset",
  "submit",
]);

export function isTyping(event: Event): boolean {
  const [target] = event.composedPath();
  if (target instanceof HTMLInputElement) return !NOT_TEXT.has(target.type);
  return target instanceof HTMLElement && (target.isContentEditable || target.matches("textarea, select"));
}

export function listenToKeyboard(controls: Controls): void {
  const { signal } = controls;
  const releaseAll = () => controls.release();

  function press(event: KeyboardEvent) {
    // macOS reports no release of a key while Command is down.
    if (event.metaKey) return releaseAll();
    const isModifier = (held: boolean, key: string) =>
      held && !controls.isBound(`${key}Left`) && !controls.isBound(`${key}Right`);
    const isShortcut = isModifier(event.ctrlKey, "Control") || isModifier(event.altKey, "Alt");
    if (!controls.isBound(event.code) || isShortcut || isTyping(event)) return;
    event.preventDefault();
    controls.set(event.code, true);
  }

  window.addEventListener("keydown", press, { signal });
  window.addEventListener("keyup", (event) => controls.set(event.code, false), { signal, capture: true });
  window.addEventListener("blur", releaseAll, { signal });
  window.addEventListener("focusin", (event) => isTyping(event) && releaseAll(), { signal });
  document.addEventListener("visibilitychange", releaseAll, { signal });
}

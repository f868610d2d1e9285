"use client";
import { useInsertionEffect } from "react";
import { useHeadless } from "../context.ts";

const adopted = new Set<string>();

/**
 * Adds rules to the page, once. A Content-Security-Policy that forbids `<style>` allows a constructed sheet, and
 * the layer lets any rule of the game's win.
 */
export function useSheet(rules: string): void {
  const headless = useHeadless();
  useInsertionEffect(() => {
    if (headless || adopted.has(rules)) return;
    adopted.add(rules);
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(`@layer stepwell {${rules}}`);
    document.adoptedStyleSheets = [...(document.adoptedStyleSheets ?? []), sheet];
  }, [headless, rules]);
}

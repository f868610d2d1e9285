import type { Exports } from "../generated/glue.ts";
import { Instance } from "./instance.ts";

let instance: Instance | undefined;
const engine = (): Exports => (instance ??= new Instance()).call;

/**
 * The engine's own versions of the functions whose last bits differ between JavaScript engines. Use them
 * in systems, so that a page and its room agree. `Math.sqrt`, `abs`, `floor` and their kin are exact anyway.
 */
export const math = {
  sin: (x: number): number => engine().mathSin(x),
  cos: (x: number): number => engine().mathCos(x),
  tan: (x: number): number => engine().mathTan(x),
  asin: (x: number): number => engine().mathAsin(x),
  acos: (x: number): number => engine().mathAcos(x),
  atan: (x: number): number => engine().mathAtan(x),
  atan2: (y: number, x: number): number => engine().mathAtan2(y, x),
  tanh: (x: number): number => engine().mathTanh(x),
  exp: (x: number): number => engine().mathExp(x),
  log: (x: number): number => engine().mathLog(x),
  log2: (x: number): number => engine().mathLog2(x),
  log10: (x: number): number => engine().mathLog10(x),
  pow: (base: number, exponent: number): number => engine().mathPow(base, exponent),
  cbrt: (x: number): number => engine().mathCbrt(x),
  hypot: (...parts: number[]): number => parts.reduce((length, part) => engine().mathHypot(length, part), 0),
  sqrt: (x: number): number => Math.sqrt(x),
} as const;

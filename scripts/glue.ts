// Turns wasm-bindgen's output, which holds one instance in module variables, into a factory of instances.

const HEADER = "// Generated from the Rust source by scripts/build.ts. Do not edit.\n";

function before(text: string, mark: string): string {
  if (!text.includes(mark))
    throw new Error(`wasm-bindgen's output has no "${mark}": scripts/glue.ts needs updating`);
  return text.slice(0, text.indexOf(mark));
}

export const generated = (source: string): string => `${HEADER}${source}\n`;

/** The types that tsify and wasm-bindgen wrote, with the names that the Rust source leans on. */
export function bindingsSource(declarations: string): string {
  const types = before(declarations, "export type InitInput").replaceAll(
    /^export function/gm,
    "export declare function",
  );
  return generated(`import type { JsonValue, Quat, RotationLike, Vec3, VectorLike } from "../define/values.ts";
import type { Entity } from "../world/entity.ts";

export type { JsonValue, Quat, Vec3 };
export type EntityId = Entity | undefined;
export type Shared<Content> = Content extends (infer Item)[] ? readonly Readonly<Item>[] : Readonly<Content>;
export type Tick = number;
export type Value = JsonValue;
export type VectorInput = VectorLike;
export type RotationInput = RotationLike;
${types}`);
}

export function glueSource(script: string): string {
  const names = Array.from(script.matchAll(/^export function (\w+)/gm), ([, name]) => name);
  const body = before(script, "async function __wbg_load")
    .replaceAll(/^export /gm, "")
    .replaceAll(/\/\*\*[^]*?\*\/\n/g, "");
  return generated(`// @ts-nocheck
import type * as Bindings from "./bindings.ts";

export type Exports = typeof Bindings;

export interface Host {
  door(callback: number, slot: number, json: string | undefined): number;
  fail(code: string, message: string): unknown;
  panicked(message: string): void;
}

export function instantiate(compiled: WebAssembly.Module, stepwellHost: Host): { exports: Exports; memory: WebAssembly.Memory } {
${body}
__wbg_finalize_init(new WebAssembly.Instance(compiled, __wbg_get_imports()), compiled);
return { exports: { ${names.join(", ")} }, memory: wasm.memory };
}`);
}

// What weapons and abilities share: grants by source, and the verdict on a shot or a cast.
import { checkKeys, wrongArgument } from "../errors.ts";
import type { Refusal } from "../generated/bindings.ts";
import { textOf } from "../define/arguments.ts";
import type { Entity } from "./entity.ts";
import { slotOf, storeOf } from "./world.ts";

export type Verdict = { readonly ok: true } | ({ readonly ok: false } & Readonly<Refusal>);

export interface GrantOptions {
  /** What grants them, such as an item, so that they can be revoked together. It is "game" unless given. */
  readonly source?: string;
}

/** The grants that match both are revoked. One that is left out matches all. */
export interface RevokeOptions {
  readonly source?: string;
  readonly names?: readonly string[];
}

const OK = Object.freeze({ ok: true });

export const verdictOf = (refusal: string | undefined): Verdict =>
  refusal === undefined ? OK : { ok: false, ...(JSON.parse(refusal) as Refusal) };

function namesOf(call: string, names: readonly string[]): string[] {
  if (Array.isArray(names)) return names.map((name: string) => textOf(call, "name", name));
  throw wrongArgument(call, "a list of names", names);
}

type Kind = "Weapons" | "Abilities";

export function grant(kind: Kind, entity: Entity, names: readonly string[], options: GrantOptions): void {
  const call = `grant${kind}`;
  checkKeys(call, options, ["source"]);
  const [source, list] = [textOf(call, "source", options.source ?? "game"), namesOf(call, names)];
  storeOf(call, entity).call.grant(kind === "Abilities", slotOf(call, entity), source, list);
}

export function revoke(kind: Kind, entity: Entity, which: RevokeOptions): void {
  const call = `revoke${kind}`;
  checkKeys(call, which, ["source", "names"]);
  const source = which.source === undefined ? undefined : textOf(call, "source", which.source);
  const names = which.names === undefined ? undefined : namesOf(call, which.names);
  storeOf(call, entity).call.revoke(kind === "Abilities", slotOf(call, entity), source, names);
}

export function granted(kind: Kind, entity: Entity): string[] {
  const call = `list${kind}`;
  return JSON.parse(
    storeOf(call, entity).call.granted(kind === "Abilities", slotOf(call, entity)),
  ) as string[];
}

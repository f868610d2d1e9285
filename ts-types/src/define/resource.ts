// Resources: traits with an amount, a maximum and a rate, which Rust knows by the prefix of their names.
import { checkKeys, StepwellError, wrongArgument } from "../errors.ts";
import { checkName, Registry } from "./registry.ts";
import { type AudienceOptions, defineTraitAs, type StoredTrait, traits } from "./trait.ts";

const PREFIX = "resource:";

export interface ResourceValue {
  current: number;
  maximum: number;
  /** How much it gains in a second. A negative rate drains it. */
  rate: number;
}

/** A trait that is a resource. Add it to an entity as any other: `character.add(ManaTrait)`. */
export type Resource = StoredTrait<ResourceValue> & { readonly resource: string };

export interface ResourceOptions extends AudienceOptions {
  readonly maximum: number;
  /** How much it gains in a second; 0 unless given. A negative rate drains it. */
  readonly rate?: number;
  /** What an entity starts with; the maximum unless given. */
  readonly initial?: number;
  /** The step in which other players' pages receive its amount. */
  readonly precision?: number;
}

const names = new Set<string>();

/** The resource that was defined under a name. */
export const resourceNamed = (name: string) => traits.get(PREFIX + name) as Resource | undefined;

export const definedResources = (): Resource[] => Array.from(names, (name) => resourceNamed(name)!);

/** Defines a resource, once, at module scope. */
export function defineResource(name: string, options: ResourceOptions): Resource {
  checkName("defineResource", name);
  const place = `The resource "${name}"`;
  checkKeys(place, options, ["maximum", "rate", "initial", "precision", "ownerOnly", "serverOnly"]);
  const { maximum, rate = 0, initial = maximum, precision, ...audience } = options;
  if (name === "health") {
    const fix = "call registerHealth(world), or choose another name";
    throw new StepwellError("health-defined", `${place} is HealthTrait's: ${fix}`);
  }
  if (!Number.isFinite(maximum) || maximum < 0) throw wrongArgument(place, "a maximum of 0 or more", maximum);
  if (!Number.isFinite(rate)) throw wrongArgument(place, "a finite rate", rate);
  if (!Number.isFinite(initial) || initial < 0 || initial > maximum) {
    throw wrongArgument(place, `an initial amount from 0 to ${maximum}`, initial);
  }
  const fields = { current: initial, maximum, rate };
  const steps = precision === undefined ? {} : { current: precision };
  const trait = defineTraitAs(defineResource, PREFIX + name, fields, { ...audience, precision: steps });
  names.add(name);
  return Object.assign(trait, { resource: name, toString: () => name }) as Resource;
}

declare const brand: unique symbol;

/** The key of a hold on part of a resource. */
export interface Reservation {
  readonly [brand]: true;
  readonly key: string;
}

const reservations = new Registry<Reservation>("reservation");

/** Defines the key of a hold, once, at module scope, so that no two features release each other's. */
export function defineReservation(key: string): Reservation {
  checkName("defineReservation", key);
  const schema = { name: key, fields: [], audience: "owner" as const };
  return reservations.define(defineReservation, schema, () => Object.freeze({ key }) as Reservation);
}

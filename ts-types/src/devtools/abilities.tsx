"use client";
import { type ReactNode, useState } from "react";
import {
  AbilitiesTrait,
  ApproachingTrait,
  CastingTrait,
  CastRefusalsTrait,
  NameTrait,
  TransformTrait,
} from "../generated/handles.ts";
import { useWorld } from "../react/context.ts";
import { useCharacter } from "../react/state.ts";
import { checkCast, listAbilities, readAbility } from "../rules/abilities.ts";
import { readCooldown } from "../rules/cooldowns.ts";
import { useSelection } from "../views/combat/selection.ts";
import type { Entity } from "../world/entity.ts";
import { firstCharacter } from "../world/input.ts";
import { useSample } from "./sample.ts";
import { Fields } from "./values.tsx";

const MOST_CASTERS = 200;

/** A caster's abilities as she would cast them now, and why each of her last casts was refused. */
export function Abilities(): ReactNode {
  const [world, her] = [useWorld(), useCharacter()];
  const [chosen, setChosen] = useState<Entity>();
  const casters = useSample(
    () => Iterator.from(world.query(AbilitiesTrait, TransformTrait)).take(MOST_CASTERS).toArray(),
    500,
  );
  const all = [...new Set([her?.has(AbilitiesTrait) ? [her] : [], casters].flat())];
  const caster = all.find((each) => each === chosen) ?? all[0];
  if (!caster)
    return <p>No entity has an ability. Grant one with the abilities prop of &lt;CharacterSpawn&gt;.</p>;
  return (
    <>
      <label className="stepwell-tools">
        Caster
        <select value={caster.id} onChange={(event) => setChosen(world.entity(Number(event.target.value)))}>
          {all.map((each) => (
            <option key={each.id} value={each.id}>
              #{each.id} {each === her ? "this page's character" : each.get(NameTrait)?.name}
            </option>
          ))}
        </select>
      </label>
      <Caster key={caster.id} caster={caster} />
    </>
  );
}

/** The numbers that say something: not a zero, an empty record, or another kind's. */
function numbersOf(caster: Entity, name: string): object {
  const { speed, jumps, falloff, ...ability } = readAbility(caster, name);
  const all = {
    ...ability,
    ...(ability.kind === "projectile" && { speed }),
    ...(ability.kind === "chain" && { jumps, falloff }),
  };
  const says = (value: unknown): boolean =>
    value instanceof Object ? Object.values(value).some(says) : value != null && value !== 0;
  return Object.fromEntries(Object.entries(all).filter(([, value]) => says(value)));
}

function Caster({ caster }: { caster: Entity }): ReactNode {
  const [world, selection] = [useWorld(), useSelection()];
  const now = useSample(() => {
    if (!caster.has(TransformTrait)) return undefined;
    const target = caster === firstCharacter(world) ? selection.target : undefined;
    const [casting, approaching] = [caster.get(CastingTrait), caster.get(ApproachingTrait)];
    const doing = casting
      ? `Casting ${casting.ability}, until tick ${casting.until}`
      : approaching
        ? `Walking into range for ${approaching.ability}`
        : "Not casting";
    const abilities = listAbilities(caster).map((name) => ({
      name,
      verdict: checkCast(caster, name, { target }),
      cooldown: readCooldown(caster, name),
      grantedBy: caster
        .get(AbilitiesTrait)!
        .granted.filter((grant) => grant.name === name)
        .map(({ source }) => source),
      numbers: numbersOf(caster, name),
    }));
    return { doing, abilities, refusals: caster.get(CastRefusalsTrait)?.list.toReversed() ?? [] };
  }, 100);
  if (!now) return <p>It is gone.</p>;
  return (
    <>
      <p>{now.doing}.</p>
      {now.abilities.map(({ name, verdict, cooldown, grantedBy, numbers }) => (
        <details key={name}>
          <summary>
            {name} <small data-good={verdict.ok}>{verdict.ok ? "ready" : verdict.code}</small>{" "}
            {cooldown && <small>{cooldown.secondsLeft.toFixed(1)} s</small>}
          </summary>
          {!verdict.ok && <p>{verdict.reason}</p>}
          <Fields of={{ ...numbers, grantedBy }} />
        </details>
      ))}
      <section aria-label="Refusals">
        <h2>Refusals</h2>
        {now.refusals.length === 0 && <p>None yet.</p>}
        {now.refusals.map(({ tick, ability, code, reason }, index) => (
          <article key={index}>
            <code>{ability}</code> <small data-good={false}>{code}</small> <small>tick {tick}</small>
            <p>{reason}</p>
          </article>
        ))}
      </section>
    </>
  );
}

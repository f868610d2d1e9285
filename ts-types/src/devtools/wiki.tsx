"use client";
import type { ReactNode } from "react";
import { scripts } from "../define/plugin.ts";
import { Phase } from "../define/system.ts";
import type { SystemEntry } from "../generated/bindings.ts";
import { SystemsTrait } from "../generated/handles.ts";
import { useWorld } from "../react/context.ts";
import { isPlainObject } from "../errors.ts";
import { titleOf } from "../views/reading.ts";
import { describeEntity } from "../world/inspect.ts";
import { storeOf } from "../world/world.ts";
import { Fields } from "./values.tsx";

const SIDES = { server: "room", client: "page", both: "room and page" };

/** Each phase's systems grouped by plugin, numbered in step order, and then the plugins. */
export function Wiki(): ReactNode {
  const world = useWorld();
  const systems = world.get(SystemsTrait).entries;
  const { plugins } = describeEntity(storeOf("Devtools", world).entityAt(0));
  const listed = (name: string) => world.plugins.find((plugin) => plugin.name === name);
  const ownerOf = ({ name }: SystemEntry) => name.slice(0, name.lastIndexOf("."));
  const describe = (system: SystemEntry) =>
    scripts.get(listed(ownerOf(system))!)?.outline.systems.find(({ key }) => system.name.endsWith(`.${key}`))
      ?.description;
  return (
    <>
      {Object.values(Phase).map((phase) => (
        <section key={phase} aria-label={titleOf(phase)}>
          <h2>{titleOf(phase)}</h2>
          {[
            ...Map.groupBy(
              systems.filter((system) => system.phase === phase),
              ownerOf,
            ),
          ].map(([plugin, own]) => (
            <div key={plugin}>
              <h3>{plugin}</h3>
              <ol>
                {own.map((system) => (
                  <li key={system.name} value={systems.findIndex(({ name }) => name === system.name) + 1}>
                    <code>{system.name}</code>{" "}
                    <small>{system.character ? "predicted" : SIDES[system.runsOn]}</small>
                    {describe(system) && <p>{describe(system)}</p>}
                  </li>
                ))}
              </ol>
            </div>
          ))}
        </section>
      ))}
      <section aria-label="Plugins">
        <h2>Plugins</h2>
        {plugins.map(({ name, description, requires, options, source }) => {
          const commands = Object.keys(listed(name)?.commands ?? {});
          const settings = isPlainObject(options) ? options : options !== null && { options };
          return (
            <div key={name}>
              <h3>
                {name} <small>{source}</small>
              </h3>
              <p>{description}</p>
              <Fields
                of={{
                  ...(requires.length > 0 && { requires }),
                  ...(commands.length > 0 && { commands }),
                  ...settings,
                }}
              />
            </div>
          );
        })}
      </section>
    </>
  );
}

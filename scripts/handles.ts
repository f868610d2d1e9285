// Writes the TypeScript handles of what Rust declares: traits, events, systems, commands and actions.
import { generated } from "./glue.ts";

interface Declared {
  name: string;
  /** The Rust type, which tsify has declared under the same name. */
  type: string;
  tag: boolean;
}

export interface Manifest {
  plugins: {
    name: string;
    systems: { key: string; phase: string; about: string }[];
    commands: { key: string; type: string }[];
    actions: string[];
    traits: Declared[];
    events: Declared[];
  }[];
  constants: Record<string, unknown>;
}

/** Lets a bundler drop a handle that a game does not use. */
const PURE = "/* @__PURE__ */";
const withSuffix = (type: string, suffix: string) => (type.endsWith(suffix) ? type : type + suffix);

export function constantsSource({ constants }: Manifest): string {
  const declare = ([name, value]: [string, unknown]) =>
    `export const ${name} = ${JSON.stringify(value)} as const;`;
  return generated(Object.entries(constants).map(declare).join("\n"));
}

/** `declarations` is tsify's output, from which each handle takes its type's comment. */
export function handlesSource({ plugins }: Manifest, declarations: string): string {
  const about = (type: string) =>
    new RegExp(String.raw`(/\*\*(?:(?!\*/)[^])*\*/\n)export \w+ ${type}\b`).exec(declarations)?.[1] ?? "";
  const sections = plugins.map(({ name: plugin, systems, commands, actions, traits, events }) => [
    ...traits.map(({ name, type, tag }) => {
      const make = tag ? "engineTag" : `engineTrait<Rust.${type}>`;
      return `${about(type)}export const ${withSuffix(type, "Trait")} = ${PURE} ${make}("${name}");`;
    }),
    ...events.map(
      ({ name, type }) =>
        `${about(type)}export const ${withSuffix(type, "Event")} = ${PURE} new GameEvent<Rust.${type}>("${name}");`,
    ),
    `export const ${plugin}Handles = {\n  systems: {`,
    ...systems.map(
      ({ key, phase, about }) =>
        `    /** ${about} */\n    ${key}: ${PURE} systemHandle("${plugin}", "${key}", "${phase}"),`,
    ),
    "  },\n  commands: {",
    ...commands.map(
      ({ key, type }) =>
        `${about(type)}    ${key}: ${PURE} commandHandle<Rust.${type}, "${key}">("${plugin}", "${key}"),`,
    ),
    "  },\n  actions: {",
    ...actions.map((key) => `    ${key}: ${PURE} actionHandle("${plugin}", "${key}"),`),
    "  },\n} as const;\n",
  ]);
  const body = sections.flat().join("\n");
  const imports = Object.entries({
    command: ["actionHandle", "commandHandle"],
    event: ["GameEvent"],
    system: ["systemHandle"],
    trait: ["engineTag", "engineTrait"],
  }).map(
    ([file, names]) =>
      `import { ${names.filter((name) => body.includes(name)).join(", ")} } from "../define/${file}.ts";`,
  );
  return generated(`${imports.join("\n")}\nimport type * as Rust from "./bindings.ts";\n\n${body}`);
}

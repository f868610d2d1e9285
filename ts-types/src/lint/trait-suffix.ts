// An exported trait or event is named `…Trait`, so that it is never taken for a React component.

/** As much of a syntax tree as this rule reads. The linters' own types would be a dependency. */
interface Node {
  readonly type: string;
  readonly name?: string;
  readonly value?: unknown;
  readonly body?: readonly Node[];
  readonly declarations?: readonly Node[];
  readonly specifiers?: readonly Node[];
  readonly [child: string]: unknown;
}

export interface RuleContext {
  readonly options: readonly unknown[];
  report(problem: { node: never; messageId: string; data: Record<string, string> }): void;
}

const MAKERS = ["defineTrait", "defineEvent", "defineBehaviour", "defineResource", "trait"];

const child = (node: Node | undefined, key: string) => (node?.[key] ?? undefined) as Node | undefined;
const nameOf = (node: Node | undefined) => node?.name ?? (node?.value as string | undefined);
const unwrap = (node: Node | undefined): Node | undefined =>
  node && /^(TS\w+|Parenthesized)Expression$/.test(node.type) ? unwrap(child(node, "expression")) : node;

/** For each top-level variable that holds a trait or an event, the function that made it. */
function findDefinitions(statements: readonly Node[]): Map<string | undefined, string> {
  const imported = new Map<string | undefined, string | undefined>();
  for (const specifier of statements.flatMap(
    (node) => (node.type === "ImportDeclaration" && node.specifiers) || [],
  ))
    imported.set(
      nameOf(child(specifier, "local")),
      specifier.type === "ImportNamespaceSpecifier" ? "*" : nameOf(child(specifier, "imported")),
    );

  const made = new Map<string | undefined, string>();
  for (const variable of statements.flatMap(
    (node) => (child(node, "declaration") ?? node).declarations ?? [],
  )) {
    const callee = child(unwrap(child(variable, "init")), "callee");
    const isInNamespace =
      callee?.type === "MemberExpression" && imported.get(nameOf(child(callee, "object"))) === "*";
    const maker = isInNamespace
      ? nameOf(child(callee, "property"))
      : callee?.name && imported.get(callee.name);
    if (maker && MAKERS.includes(maker)) made.set(nameOf(child(variable, "id")), maker);
  }
  return made;
}

/** Each name that the file exports from its own variables, with that variable's. */
const findExports = (statements: readonly Node[]) =>
  statements
    .filter((node) => node.type === "ExportNamedDeclaration" && !node.source)
    .flatMap((node) => [
      ...(child(node, "declaration")?.declarations ?? []).map((each) => [
        child(each, "id"),
        child(each, "id"),
      ]),
      ...(node.specifiers ?? []).map((each) => [child(each, "exported"), child(each, "local")]),
    ]);

export const traitSuffix = {
  meta: {
    type: "suggestion" as const,
    docs: { description: "The name of an exported trait or event ends in Trait." },
    schema: [
      {
        type: "object" as const,
        properties: { events: { enum: ["Trait", "Event"] } },
        additionalProperties: false,
      },
    ],
    messages: {
      suffix: "{{name}} is made by {{maker}}, so its name ends in {{suffix}}: export it as {{better}}",
    },
  },
  create: (context: RuleContext) => ({
    Program(program: object) {
      const { events = "Trait" } = (context.options[0] ?? {}) as { events?: string };
      const statements = (program as Node).body!;
      const made = findDefinitions(statements);
      for (const [exported, local] of findExports(statements)) {
        const [name, maker] = [nameOf(exported), made.get(nameOf(local))];
        const suffix = maker === "defineEvent" ? events : "Trait";
        if (!name || !maker || name === "default" || name.endsWith(suffix)) continue;
        const better = name[0].toUpperCase() + name.slice(1).replace(/(?<=.)(Event|Trait)$/, "") + suffix;
        context.report({
          node: exported as never,
          messageId: "suffix",
          data: { name, maker, suffix, better },
        });
      }
    },
  }),
};

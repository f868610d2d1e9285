// TypeScript as a tree, for the tools that read or edit it.
import { type Expression, type Node, parseSync, type Program, visitorKeys } from "oxc-parser";

export const isScript = (path: string): boolean => /\.[cm]?[jt]sx?$/.test(path);

export interface Script {
  readonly text: string;
  readonly program: Program;
  readonly comments: readonly { readonly start: number; readonly end: number }[];
  /** The first thing wrong with it. */
  readonly error: string | undefined;
}

export function parseScript(path: string, text: string): Script {
  const options = { sourceType: "module", showSemanticErrors: true, preserveParens: false } as const;
  const { program, comments, errors } = parseSync(path, text, options);
  return { text, program, comments, error: errors.at(0)?.message };
}

/** A node and all under it, in no set order. */
export function nodesIn(root: Node): Node[] {
  const nodes = [root];
  for (const node of nodes) {
    for (const key of visitorKeys[node.type] ?? []) {
      const children = [(node as unknown as Record<string, Node | null | (Node | null)[]>)[key]].flat();
      for (const child of children) if (child) nodes.push(child);
    }
  }
  return nodes;
}

/** An expression without its `as` and `satisfies`. */
export function untyped(node: Expression): Expression {
  return node.type === "TSAsExpression" || node.type === "TSSatisfiesExpression"
    ? untyped(node.expression)
    : node;
}

export function textOf(node: Node | null | undefined): string | undefined {
  return node?.type === "Literal" && typeof node.value === "string" ? node.value : undefined;
}

/** The name of an identifier, however it is written. */
export function nameOf(node: Node | null | undefined): string | undefined {
  return node?.type === "Identifier" || node?.type === "JSXIdentifier" ? node.name : textOf(node);
}

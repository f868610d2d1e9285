// Which files a file needs.
import { posix } from "node:path";
import { StepwellError } from "../errors.ts";
import { isScript, nodesIn, parseScript, type Script, textOf } from "./syntax.ts";

const ENDINGS = ["", ".ts", ".tsx", ".js", ".jsx", "/index.ts", "/index.tsx"];

export const isRelative = (specifier: string): boolean => specifier.startsWith(".");

/** Every module that a script imports or re-exports, and every file that it names by `new URL`. */
export function specifiersIn({ program }: Script): string[] {
  return nodesIn(program).flatMap((node) => {
    if ("source" in node) return textOf(node.source) ?? [];
    if (node.type !== "NewExpression" || node.arguments[1]?.type !== "MemberExpression") return [];
    return node.arguments[1].object.type === "MetaProperty" ? (textOf(node.arguments[0]) ?? []) : [];
  });
}

/** The file that a relative import in `from` means, as a bundler finds it. */
export function resolveImport(
  from: string,
  specifier: string,
  has: (path: string) => boolean,
): string | undefined {
  const path = posix.join(posix.dirname(from), specifier.replace(/\?.*/, ""));
  return [
    ...ENDINGS.map((ending) => path + ending),
    path.replace(/\.jsx?$/, ".ts"),
    path.replace(/\.jsx?$/, ".tsx"),
  ].find(has);
}

/** How `from` imports the file at `path`. */
export function specifierOf(from: string, path: string): string {
  const relative = posix.relative(posix.dirname(from), path);
  return relative.startsWith("../") ? relative : `./${relative}`;
}

/** Refuses a kit that imports a file that is not `covered` by it or the kits that it requires. */
export function checkClosure(
  kit: string,
  files: ReadonlyMap<string, Buffer>,
  covered: ReadonlySet<string>,
): void {
  for (const [path, bytes] of files) {
    if (!isScript(path)) continue;
    for (const specifier of specifiersIn(parseScript(path, bytes.toString())).filter(isRelative)) {
      if (resolveImport(path, specifier, (each) => covered.has(each))) continue;
      throw new StepwellError(
        "incomplete-kit",
        `${path} of the kit ${kit} imports ${JSON.stringify(specifier)}, which its manifest does not cover: add that file to its "files", or the kit that owns it to its "kits"`,
      );
    }
  }
}

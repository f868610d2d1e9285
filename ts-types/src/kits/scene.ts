// Puts an element into a scene's JSX.
import type {
  Expression,
  Function as FunctionNode,
  ArrowFunctionExpression,
  JSXFragment,
  Node,
} from "oxc-parser";
import { findScene, scenesIn } from "../cli/scenes.ts";
import { StepwellError } from "../errors.ts";
import { readIn } from "./folder.ts";
import { lineEnding } from "./merge.ts";
import { type Edit, type Export, SourceFile } from "./source-file.ts";
import { nameOf } from "./syntax.ts";

/** The scene that was named, or else the game's only one. */
function sceneIn(folder: string, named: string | undefined): string | undefined {
  if (named === undefined && scenesIn(folder).length !== 1) return undefined;
  const found = findScene(folder, named);
  if (found.folder === folder && !found.scene.startsWith("../")) return found.scene;
  throw new StepwellError("no-scene", `${named} is outside the game: name one of its own scenes`);
}

/** The default export, or else the only component that the file exports. */
function componentIn({ script }: SourceFile): FunctionNode | ArrowFunctionExpression | undefined {
  const components: Node[] = [];
  for (const node of script.program.body) {
    if (node.type === "ExportDefaultDeclaration") return functionOf(node.declaration);
    const declaration = node.type === "ExportNamedDeclaration" ? node.declaration : undefined;
    const named = declaration?.type === "VariableDeclaration" ? declaration.declarations : [declaration];
    for (const each of named) {
      const value = each?.type === "VariableDeclarator" ? each.init : each;
      if (each && /^\p{Lu}/u.test(nameOf(each.id) ?? "") && functionOf(value)) components.push(value!);
    }
  }
  return components.length === 1 ? functionOf(components[0]) : undefined;
}

function functionOf(node: Node | null | undefined) {
  return node?.type === "FunctionDeclaration" || node?.type === "ArrowFunctionExpression" ? node : undefined;
}

function fragmentIn(file: SourceFile): JSXFragment | undefined {
  const body = componentIn(file)?.body;
  const result: Expression | null | undefined =
    body?.type === "BlockStatement"
      ? body.body.find((node) => node.type === "ReturnStatement")?.argument
      : body;
  return result?.type === "JSXFragment" ? result : undefined;
}

/** Works out the scene with `<Component />` as its last child. It writes nothing. */
export function placeInScene(folder: string, component: Export, named?: string): Edit & { path?: string } {
  const path = sceneIn(folder, named);
  const element = `<${component.name} />`;
  if (!path) return { added: [], byHand: [`Put ${element}, from ${component.from}, in a scene.`] };
  const file = new SourceFile(path, readIn(folder, path)!);
  const byHand = [
    `In ${path}, add \`${file.importLine(component.from, component.name)}\`, and ${element} to the scene.`,
  ];
  if (file.script.error) return { added: [], byHand };
  const isKnown = file.namesOf(component).length > 0;
  const added = `<${file.import(component)} />`;
  const fragment = fragmentIn(file);
  if (!fragment || isKnown) return { added: [], byHand };

  const end = fragment.closingFragment.start;
  const indent = file.indentAt(end);
  const last = fragment.children.findLast((child) => child.type !== "JSXText");
  if (indent === undefined) file.replace(end, end, added);
  else {
    const inner = (last && file.indentAt(last.start)) ?? `${indent}  `;
    file.replace(end - indent.length, end - indent.length, inner + added + lineEnding(file.script.text));
  }
  return { path, bytes: file.bytes, added: [added], byHand: [] };
}

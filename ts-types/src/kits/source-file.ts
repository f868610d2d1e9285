// One of an author's files, edited only by putting text in, in the style that she writes it in.
import { isUtf8 } from "node:buffer";
import type { ImportDeclaration, Node } from "oxc-parser";
import { lineEnding } from "./merge.ts";
import { isRelative, resolveImport, specifierOf } from "./imports.ts";
import { nameOf, nodesIn, parseScript, type Script } from "./syntax.ts";

/** An export of a package, or of one of the game's files, by its path. */
export interface Export {
  readonly name: string;
  readonly from: string;
}

const isPath = (from: string) => /^(?:src|public)\//.test(from);

export class SourceFile {
  readonly path: string;
  script: Script;

  constructor(path: string, bytes: Buffer) {
    this.path = path;
    const script = parseScript(path, bytes.toString());
    this.script = isUtf8(bytes) ? script : { ...script, error: "it is not in UTF-8" };
  }

  get bytes(): Buffer {
    return Buffer.from(this.script.text);
  }

  get #imports(): ImportDeclaration[] {
    return this.script.program.body.filter((node) => node.type === "ImportDeclaration");
  }

  #importsFrom(from: string): ImportDeclaration[] {
    return this.#imports.filter(({ source: { value }, importKind }) => {
      if (importKind === "type") return false;
      return isRelative(value) ? resolveImport(this.path, value, (path) => path === from) : value === from;
    });
  }

  /** Each way in which the file can name an export: `npcs`, or `everything.npcs`. */
  namesOf({ name, from }: Export): string[] {
    return this.#importsFrom(from)
      .flatMap(({ specifiers }) => specifiers)
      .flatMap((each) => {
        if (each.type === "ImportNamespaceSpecifier") return `${each.local.name}.${name}`;
        const matches =
          each.type === "ImportSpecifier" && each.importKind !== "type" && nameOf(each.imported) === name;
        return matches ? each.local.name : [];
      });
  }

  /** The text of an import, for a file that has no style to follow. */
  importLine(from: string, names?: string): string {
    const specifier = isPath(from) ? specifierOf(this.path, from) : from;
    const model = this.#imports.at(-1);
    const quote = model?.source.raw?.[0] ?? '"';
    const end = !model || this.script.text[model.end - 1] === ";" ? ";" : "";
    return `import ${names ? `{ ${names} } from ` : ""}${quote}${specifier}${quote}${end}`;
  }

  /** Imports a file for what it registers. */
  load(from: string): void {
    if (this.#importsFrom(from).length === 0) this.#addImport(from);
  }

  /** Gives the file's name for an export, and imports it if need be under a name that is free. */
  import(wanted: Export): string {
    const [known] = this.namesOf(wanted);
    if (known) return known;
    const taken = new Set(nodesIn(this.script.program).map((node) => "name" in node && node.name));
    let local = wanted.name;
    for (let count = 2; taken.has(local); count++) local = wanted.name + count;
    const specifier = local === wanted.name ? local : `${wanted.name} as ${local}`;
    const beside = this.#importsFrom(wanted.from).find(
      (each) => each.specifiers.at(-1)?.type === "ImportSpecifier",
    );
    if (beside) this.appendItem(beside, beside.specifiers.at(-1), specifier);
    else this.#addImport(wanted.from, specifier);
    return local;
  }

  /** A package goes after the last package, and a file after the last import. */
  #addImport(from: string, names?: string): void {
    const line = this.importLine(from, names);
    const imports = this.#imports;
    const after =
      imports.findLast(({ source }) => isPath(from) || !isRelative(source.value)) ?? imports.at(-1);
    if (after) return this.insertLine(after.end, line);
    const { text, program } = this.script;
    // Above the comments that open the file, since one of them may belong to its first statement.
    const top = program.hashbang ? text.indexOf("\n") + 1 : Number(text.startsWith("\uFEFF"));
    this.#insert(top, line + lineEnding(text));
  }

  /** Adds to a list between commas, on a line of its own if the last item has one. */
  appendItem(list: Node, last: Node | undefined, item: string): void {
    const { text } = this.script;
    if (!last) {
      const indent = this.indentAt(list.end - 1);
      if (indent === undefined) return this.#insert(list.start + 1, item);
      return this.#insert(
        list.end - 1,
        `${/^\t/m.test(text) ? "\t" : "  "}${item},${lineEnding(text)}${indent}`,
      );
    }
    // Parentheses round the last item are no part of it.
    let end = last.end;
    let next = this.#skipBlank(end);
    while (text[next] === ")") next = this.#skipBlank((end = next + 1));
    const hasComma = text[next] === ",";
    const indent = this.indentAt(last.start);
    if (indent === undefined) return this.#insert(end, `, ${item}`);
    this.insertLine(hasComma ? next + 1 : end, `${indent}${item}${hasComma ? "," : ""}`, hasComma ? "" : ",");
  }

  /** The space before a position, if nothing else is before it on its line. */
  indentAt(position: number): string | undefined {
    const before = this.script.text.slice(this.script.text.lastIndexOf("\n", position) + 1, position);
    return before.trim() === "" ? before : undefined;
  }

  /** Puts `first` at a position, and a new line after the comments that follow it on its own. */
  insertLine(position: number, line: string, first = ""): void {
    const { text } = this.script;
    const end = this.#skipBlank(position, /[ \t]/);
    this.replace(
      position,
      end,
      first + text.slice(position, end) + lineEnding(text) + line + this.#breakAt(end, line),
    );
  }

  /** A statement that shared the line must not run into one that has no semicolon. */
  #breakAt(position: number, line: string): string {
    const { text } = this.script;
    return line.startsWith("import ") && /[^\r\n]/.test(text[position] ?? "") ? lineEnding(text) : "";
  }

  #skipBlank(start: number, blank = /\s/): number {
    const { text, comments } = this.script;
    for (let position = start; ;) {
      const comment = comments.find((each) => each.start === position);
      if (comment) position = comment.end;
      else if (blank.test(text[position] ?? "")) position++;
      else return position;
    }
  }

  #insert(position: number, added: string): void {
    this.replace(position, position, added);
  }

  replace(start: number, end: number, added: string): void {
    const { text } = this.script;
    this.script = parseScript(this.path, text.slice(0, start) + added + text.slice(end));
  }
}

/** What an edit came to: the file's new bytes, or what the author must do herself, or both or neither. */
export interface Edit {
  readonly bytes?: Buffer;
  readonly added: string[];
  readonly byHand: string[];
}

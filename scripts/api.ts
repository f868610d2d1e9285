// Writes docs/api.md from the built package's declarations.
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseSync } from "oxc-parser";
import { ROOT } from "./commands.ts";

export const API_PAGE = join(ROOT, "docs/api.md");

const OPENING = `# API reference

Every export of each entry point. \`npm run docs\` writes this page from the package's declarations, which also
have the \`readonly\` marks and the rest of the comments.
`;

interface Declared {
  readonly name: string;
  readonly isType: boolean;
  readonly signature: string;
  readonly summary: string;
  /** The package's own types that its signature names. */
  readonly mentions: () => Declared[];
}

const COMMENT = /\/\*[^]*?\*\//g;
const TYPE_NAME = /(?:import\("([^"]*)"\)\.|\b(\w+)\.)?\b([A-Z]\w*)(?![\w.])/g;

const oneLine = (source: string) =>
  source
    .replaceAll(/import\("[^"]*"\)\.|\b(Rust|handles)\.|#private;|\[\w+Types?\]: \w+;/g, "")
    .replaceAll(/-?\breadonly /g, "")
    .replaceAll(/\s+/g, " ")
    .replaceAll(/^(export )?(declare )?|;$|;(?= \})/g, "");

function firstSentence(comment: string): string {
  const text = comment.replaceAll(/^\s*\*/gm, "").replaceAll(/\s+/g, " ");
  return /^(`[^`]*`|[^`])*?(\.(?= |$)|$)/.exec(text.trim())?.[0] ?? text;
}

const renamed = (declared: Declared, name: string): Declared => ({
  ...declared,
  name,
  signature: declared.signature.replace(` ${declared.name}`, ` ${name}`),
});

/** An overloaded function comes once for each signature. */
function readExports(file: string): Declared[] {
  const source = readFileSync(file, "utf8");
  const { program, comments, module } = parseSync(file, source);
  const from = (path = "") =>
    path.startsWith(".") ? exportsOf(join(dirname(file), path.replace(/\.tsx?$/, ".d.ts"))) : [];
  const imports = new Map(
    module.staticImports.flatMap(({ moduleRequest, entries }) =>
      entries.map(({ localName, importName }) => [localName.value, [moduleRequest.value, importName.name]]),
    ),
  );

  function typesNamed([, path, namespace, name]: RegExpExecArray): Declared[] {
    const [imported, original] = imports.get(namespace ?? name) ?? [];
    const candidates = (path ?? imported) ? from(path ?? imported) : namespace ? [] : own;
    return candidates
      .filter((each) => each.isType && each.name === (original ?? name))
      .map((each) => renamed(each, name));
  }

  const own = program.body.flatMap((statement): Declared[] => {
    const node = statement.type === "ExportNamedDeclaration" ? statement.declaration : statement;
    const named = node?.type === "VariableDeclaration" ? node.declarations[0] : node;
    if (!named || !("id" in named) || named.id?.type !== "Identifier") return [];
    const comment = comments.findLast(({ end }) => end <= statement.start);
    const isAttached = comment && source.slice(comment.end, statement.start).trim() === "";
    const text = source.slice(statement.start, statement.end).replaceAll(COMMENT, "");
    const declared = {
      name: named.id.name,
      isType: named.type === "TSInterfaceDeclaration" || named.type === "TSTypeAliasDeclaration",
      signature: oneLine(text),
      summary: isAttached ? firstSentence(comment.value) : "",
      mentions: () => [...text.matchAll(TYPE_NAME)].flatMap(typesNamed),
    };
    // `type Phase = Rust.Phase` stands for what it names.
    return /^type (\w+) = \1$/.test(declared.signature)
      ? [...text.matchAll(TYPE_NAME)].slice(1).flatMap(typesNamed)
      : [declared];
  });

  const entries = module.staticExports.flatMap((statement) => statement.entries);
  return entries.flatMap(({ moduleRequest, importName, localName, exportName, isType }) => {
    const candidates = moduleRequest ? from(moduleRequest.value) : own;
    if (importName.kind === "AllButDefault") return candidates;
    const name = exportName.name ?? "default";
    const found = candidates.filter((each) => each.name === (importName.name ?? localName.name));
    if (found.length === 0) throw new Error(`${file} exports ${name}, whose declaration was not found`);
    return found.map((each) => renamed(isType && moduleRequest ? asType(each) : each, name));
  });
}

/** A class that is exported as a type cannot be constructed, and its fields are the engine's. */
function asType(declared: Declared): Declared {
  if (!declared.signature.startsWith("class")) return declared;
  const signature = declared.signature.replace(/^class(.*?) \{.*/, "type$1");
  return { ...declared, isType: true, signature, mentions: () => [] };
}

const modules = new Map<string, Declared[]>();
const exportsOf = (file: string): Declared[] => modules.getOrInsertComputed(file, readExports);

function list(heading: string, declarations: Declared[]): string {
  const lines = declarations
    .toSorted((a, b) => a.name.localeCompare(b.name, "en"))
    .map(({ signature, summary }) => {
      const code = signature.includes("`") ? `\`\` ${signature} \`\`` : `\`${signature}\``;
      return `- ${code}${summary && `<br>${summary}`}\n`;
    });
  return lines.length > 0 ? `\n${heading}\n\n${[...new Set(lines)].join("")}` : "";
}

/** The types that no entry point exports, but that the exports lead to. */
function typesBehind(exported: Declared[]): Declared[] {
  const reached = new Map(exported.map((each) => [each.signature, each]));
  const count = reached.size;
  for (const { mentions } of reached.values()) {
    for (const each of mentions()) reached.getOrInsert(each.signature, each);
  }
  return [...reached.values()].slice(count);
}

export function apiReference(): string {
  const { exports } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")) as {
    exports: Record<string, string | { types: string }>;
  };
  const entries = Object.entries(exports).flatMap(([path, target]) =>
    typeof target === "string" ? [] : [{ path, all: exportsOf(join(ROOT, target.types)) }],
  );
  const sections = entries.map(({ path, all }) => {
    const { values = [], types = [] } = Object.groupBy(all, ({ isType }) => (isType ? "types" : "values"));
    return `\n## \`stepwell${path.slice(1)}\`\n${list("### Values", values)}${list("### Types", types)}`;
  });
  const behind = typesBehind(entries.flatMap(({ all }) => all));
  return OPENING + sections.join("") + list("## Types that are named above but not exported", behind);
}

if (import.meta.main) writeFileSync(API_PAGE, apiReference());

// Fills a blank's placeholders. What an author typed goes in only as a string literal, or as letters and digits.
import { StepwellError } from "../errors.ts";
import { parseScript } from "./syntax.ts";

export interface Filling {
  /** As a person would write it: "frost nova", "Old Mira". */
  readonly name: string;
  readonly description?: string;
  readonly speaker?: string;
  /** Spoken one after another. */
  readonly lines?: readonly string[];
  readonly position?: readonly [number, number, number];
}

export interface Filled {
  readonly path: string;
  readonly text: string;
  /** `frost-nova`, `frostNova` and `FrostNova`. */
  readonly id: string;
  readonly constant: string;
  readonly component: string;
}

const PLACEHOLDER =
  /(\s*)\.node\("line1", \{ line: "Lines" \}\)|"(?:Feature|Description|Speaker|(?:\w+:)?feature)"|\[0, 0, 0\]|[Ff]eature/g;

/** Editors take these two for line breaks, and JSON leaves them as they are. */
const quote = (text: string) =>
  JSON.stringify(text).replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029");
const capitalised = (word: string) => word.replace(/^./u, (first) => first.toUpperCase());

function wordsIn(name: string): string[] {
  const spaced = name
    .normalize()
    .replaceAll(/['’]/g, "")
    .replaceAll(/(\p{Ll})(\p{Lu})/gu, "$1 $2");
  const words = spaced.toLowerCase().match(/[\p{ID_Continue}--[\p{Pc}\p{Cf}]]+/gv);
  if (words) return words;
  throw new StepwellError(
    "wrong-argument",
    `the name ${quote(name)} has no letter or digit to name a file after: add one`,
  );
}

export function fill(path: string, blank: string, filling: Filling): Filled {
  const { name, description = "", speaker = "", lines = ["Hello."], position = [2, 0, 2] } = filling;
  const words = wordsIn(name);
  const id = words.join("-");
  const literals = new Map([
    ['"Feature"', quote(name)],
    ['"Description"', quote(description)],
    ['"Speaker"', quote(speaker)],
    ["[0, 0, 0]", `[${position.join(", ")}]`],
  ]);
  const node = (line: string, index: number) => {
    const next = index + 1 < lines.length ? `, next: "line${index + 2}"` : "";
    return `.node("line${index + 1}", { line: ${quote(line)}${next} })`;
  };

  const imported = parseScript(path, blank).program.body.flatMap((each) =>
    each.type === "ImportDeclaration" ? each.specifiers.map(({ local }) => local.name) : [],
  );

  // "class" and "3 wolves" make no identifier, and "dialog" makes one that the blank imports.
  for (const parts of [words, ["my", ...words]]) {
    const component = parts.map(capitalised).join("");
    const constant = parts[0] + parts.slice(1).map(capitalised).join("");
    const text = blank.replaceAll(PLACEHOLDER, (found, space?: string) => {
      if (space !== undefined) return lines.map((line, index) => space + node(line, index)).join("");
      if (found.endsWith('feature"')) return found.replace("feature", id);
      return literals.get(found) ?? (found === "Feature" ? component : constant);
    });
    const isImported = [constant, component, `${component}Trait`].some((each) => imported.includes(each));
    if (isImported || parseScript(path, text).error) continue;
    return { path: path.replace("feature", constant), text, id, constant, component };
  }
  throw new StepwellError(
    "bad-registry",
    `the blank ${path} is not TypeScript once it is named ${quote(name)}: correct the registry`,
  );
}

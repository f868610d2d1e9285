// Search over the manual and the kits' pages.
import { globSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import MiniSearch from "minisearch";
import { PACKAGE_ROOT } from "../cli/package.ts";
import { StepwellError } from "../errors.ts";
import { Registry } from "../kits/registry.ts";
import { registryOf } from "../kits/source.ts";

const EXCERPT_LENGTH = 2500;
/** These name nearly everything, so they count for less than a page that explains it. */
const LISTINGS = new Set(["api", "coming-from"]);
const STOP_WORDS = new Set(
  "a an and are as at be by can do does for from how i in is it make me my of on or that the to want what with".split(
    " ",
  ),
);

interface Page {
  readonly page: string;
  readonly kind: "manual" | "kit";
  /** Where the whole of it can be read. */
  readonly source: string;
  readonly text: string;
}

export interface Found extends Omit<Page, "text"> {
  readonly score: number;
  /** The section that matches best. */
  readonly excerpt: string;
}

function manual(): Page[] {
  return globSync("docs/**/*.md", { cwd: PACKAGE_ROOT })
    .sort()
    .map((path) => {
      const source = join(PACKAGE_ROOT, path);
      return { page: basename(path, ".md"), kind: "manual", source, text: readFileSync(source, "utf8") };
    });
}

async function kitPages(folder: string): Promise<Page[]> {
  const registry = await Registry.open(registryOf(folder), 5000);
  const pages: Page[] = [];
  for (const page of registry.index.kits.keys()) {
    const path = `kits/${page}/README.md`;
    const text = (await registry.read(path))?.toString() ?? `# ${page}\n\n${registry.kit(page).description}`;
    pages.push({ page, kind: "kit", source: `${registry.location.replace(/\/$/, "")}/${path}`, text });
  }
  return pages;
}

/** `dealDamage` and `dead-entity` are found whole and by each word, and "spells" by "spell". */
function termsOf(word: string): string[] {
  const words = new Set([word, ...word.split(/-|(?<=\p{Ll})(?=\p{Lu})/u)].map((each) => each.toLowerCase()));
  return [...words.difference(STOP_WORDS)].map((each) =>
    each.replace(/(?<=..)ies$/, "y").replace(/(?<=..[^s])s$/, ""),
  );
}

function indexOf<Document extends object>(fields: string[], documents: Document[]) {
  const index = new MiniSearch({
    fields,
    tokenize: (text) => text.match(/[\p{L}\p{N}]+(-[\p{L}\p{N}]+)*/gu) ?? [],
    processTerm: termsOf,
    searchOptions: {
      prefix: (term) => term.length > 3,
      fuzzy: (term) => term.length > 5 && 1,
      boost: { page: 3, opening: 2 },
    },
  });
  index.addAll(documents.map((document, id) => ({ ...document, id })));
  return index;
}

function excerptOf({ text }: Page, query: string): string {
  const sections = text.split(/^(?=## )/m).map((section) => ({ section }));
  const { section } =
    sections[(indexOf(["section"], sections).search(query).at(0)?.id as number | undefined) ?? 0];
  // In a long section, a name that would be cut off opens the excerpt.
  const at = section.indexOf(query);
  const rest =
    at + query.length > EXCERPT_LENGTH ? section.slice(section.lastIndexOf("\n", at) + 1) : section;
  return rest.length > EXCERPT_LENGTH ? `${rest.slice(0, EXCERPT_LENGTH)}…` : rest.trim();
}

export async function searchWiki(
  folder: string,
  query: string,
  limit = 5,
): Promise<{ results: Found[]; note?: string }> {
  let note: string | undefined;
  const kits = await kitPages(folder).catch((error: unknown) => {
    if (!(error instanceof StepwellError)) throw error;
    note = `Only the manual was searched: ${error.message}`;
    return [];
  });
  const pages = [...manual(), ...kits];
  // A page's first paragraph says what it is about.
  const documents = pages.map(({ page, text }) => ({
    page,
    text,
    opening: text.split(/\r?\n\r?\n/, 2).join(" "),
  }));
  const boostDocument = (id: number) => (LISTINGS.has(pages[id].page) ? 0.4 : 1);
  const found = indexOf(["page", "opening", "text"], documents)
    .search(query, { boostDocument })
    .slice(0, limit);
  const results = found.map(({ id, score }) => {
    const { page, kind, source } = pages[id as number];
    return {
      page,
      kind,
      source,
      score: Math.round(score * 10) / 10,
      excerpt: excerptOf(pages[id as number], query),
    };
  });
  return { results, note };
}

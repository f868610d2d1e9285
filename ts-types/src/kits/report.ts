// What a change to a game came to, as data and in words.
import { StepwellError } from "../errors.ts";
import { GAME_FILE } from "./folder.ts";
import { describeProblem, typecheckGame, type TypeProblem } from "./typecheck.ts";

const OUTCOMES = {
  added: "added",
  edited: "edited",
  updated: "updated",
  merged: "merged with your edits",
  conflict: "CONFLICT",
  removed: "removed",
  kept: "dropped by its kit, and kept since you edited it",
  "still-deleted": "changed by its kit, and left out since you deleted it",
} as const;

export type Outcome = keyof typeof OUTCOMES;

export interface Report {
  /** False if there is a conflict to resolve, or a type error to fix. */
  ok: boolean;
  /** Those that changed. `from` is absent for a new one. */
  readonly kits: { name: string; from?: number; version: number; changes: string[] }[];
  readonly files: { path: string; outcome: Outcome }[];
  /** What was added to the game's plugins. */
  readonly listed: string[];
  /** What is left for the author to do. */
  readonly byHand: string[];
  /** Absent if the types were not checked. */
  problems?: TypeProblem[];
}

export const emptyReport = (): Report => ({ ok: true, kits: [], files: [], listed: [], byHand: [] });

export const RESOLVE =
  "keep the right lines between each <<<<<<< and >>>>>>>, delete the markers, and run `stepwell update kits`";

/** Completes the report of a change that has been made, with what it has done to the game's types. */
export async function withTypecheck(
  folder: string,
  report: Report,
  progress?: (text: string) => void,
): Promise<Report> {
  const conflicts = report.files.filter(({ outcome }) => outcome === "conflict").map(({ path }) => path);
  if (conflicts.length > 0)
    return { ...report, ok: false, byHand: [...report.byHand, `In ${conflicts.join(", ")}, ${RESOLVE}.`] };
  if (report.kits.length + report.files.length === 0) return report;
  progress?.("Checking the game's types");
  try {
    const problems = await typecheckGame(folder);
    return { ...report, ok: problems.length === 0, problems };
  } catch (error) {
    if (!(error instanceof StepwellError)) throw error;
    return { ...report, byHand: [...report.byHand, `The files are written, but ${error.message}.`] };
  }
}

export function describeReport({ kits, files, listed, byHand, problems }: Report): string {
  const lines = [
    ...kits.flatMap(({ name, from, version, changes }) => [
      from === undefined ? `Added ${name} ${version}` : `Updated ${name} from ${from} to ${version}`,
      ...changes.map((change) => `  - ${change}`),
    ]),
    ...files.map(({ path, outcome }) => `  ${path}: ${OUTCOMES[outcome]}`),
  ];
  if (listed.length > 0) lines.push(`${GAME_FILE} now lists ${listed.join(", ")}`);
  if (lines.length === 0) lines.push("Nothing changed: the game has the newest version.");
  if (problems?.length === 0) lines.push("The game typechecks.");
  else if (problems)
    lines.push(
      "The files are written, and the game has type errors to fix:",
      ...problems.map(describeProblem),
    );
  return [...lines, ...byHand].join("\n");
}

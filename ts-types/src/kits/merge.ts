// Files as a merge sees them. Their bytes are read as Latin-1, which gives each back as it was.
import { hash } from "node:crypto";
import { mergeDiff3 } from "node-diff3";

const BOM = "\xEF\xBB\xBF";

export const isBinary = (bytes: Buffer): boolean => bytes.includes(0);

/** Without what an editor or a checkout adds. */
function plain(bytes: Buffer): string {
  const text = bytes.toString("latin1");
  return isBinary(bytes) ? text : text.slice(text.startsWith(BOM) ? BOM.length : 0).replaceAll("\r\n", "\n");
}

function styledAs(model: Buffer, text: string): Buffer {
  const original = model.toString("latin1");
  const lines = text.replaceAll("\n", lineEnding(original));
  return Buffer.from(original.startsWith(BOM) ? BOM + lines : lines, "latin1");
}

export const lineEnding = (text: string): string => /\r?\n/.exec(text)?.[0] ?? "\n";

export const hashFile = (bytes: Buffer): string => hash("sha256", Buffer.from(plain(bytes), "latin1"));

export const hasConflict = (bytes: Buffer | undefined): boolean =>
  bytes !== undefined && !isBinary(bytes) && /^(?:<{7}|\|{7}|>{7}) /m.test(plain(bytes));

/** `theirs`, with the line endings of the file that it replaces. */
export const replacing = (ours: Buffer, theirs: Buffer): Buffer =>
  isBinary(ours) || isBinary(theirs) ? theirs : styledAs(ours, plain(theirs));

/** Merges three texts by line. A conflict is marked as Git marks one, with its base. */
export function mergeFile(
  ours: Buffer,
  base: Buffer,
  theirs: Buffer,
  labels: [base: string, theirs: string],
): Buffer {
  const [a, o, b] = [ours, base, theirs].map((bytes) => plain(bytes).split("\n"));
  const label = { a: "yours", o: labels[0], b: labels[1] };
  return styledAs(ours, mergeDiff3(a, o, b, { label, excludeFalseConflicts: true }).result.join("\n"));
}

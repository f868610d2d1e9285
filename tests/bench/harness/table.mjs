// Rows of results as an aligned Markdown table.

function cell(value) {
  if (typeof value !== "number") return String(value ?? "");
  return String(Math.abs(value) >= 100 ? Math.round(value) : Number(value.toPrecision(3)));
}

export function table(rows) {
  const columns = [...new Set(rows.flatMap((row) => Object.keys(row)))];
  const body = rows.map((row) => columns.map((column) => cell(row[column])));
  const widths = columns.map((name, i) => Math.max(name.length, ...body.map((cells) => cells[i].length)));
  const line = (cells) => `| ${cells.map((text, i) => text.padEnd(widths[i])).join(" | ")} |`;
  return [columns, widths.map((width) => "-".repeat(width)), ...body].map(line).join("\n");
}

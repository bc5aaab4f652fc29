export const fixed = (value: number | null, places = 3) =>
  value === null ? "-" : value.toFixed(places).replace(/^-(?=[0.]+$)/, "");

/** Names to the left and numbers to the right. */
export function table(rows: string[][]): string {
  const width = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const padded = (cell: string, at: number) => (at === 0 ? cell.padEnd(width(at)) : cell.padStart(width(at)));
  return rows.map((row) => row.map(padded).join("  ").trimEnd()).join("\n");
}

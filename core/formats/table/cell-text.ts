/** Undoes the two ways in which a CSV keeps a spreadsheet from interpreting text: `'=1+1` and `="001"`. */
export function userText(cell: string): string {
  const first = cell.charCodeAt(0);
  if (first === 39) return cell.replace(/^'(?='*[=+\-@\t\r])/, "");
  return first === 61 ? cell.replace(/^="([^"]*)"$/, "$1") : cell;
}

export function isUnheaded(name: string): boolean {
  return /^#\d+$/.test(name);
}

/** Unique names for these columns. One with no heading goes by its number, which reads the same in any language. */
export function attributeNames(columns: number[], header: string[] = []): string[] {
  const names = new Set<string>();
  for (const column of columns) {
    const heading = userText(header[column] ?? "") || `#${column + 1}`;
    let name = heading;
    for (let nth = 2; names.has(name); nth++) name = `${heading} (${nth})`;
    names.add(name);
  }
  return [...names];
}

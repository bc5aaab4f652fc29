/** HTML that is already safe. Any other value that goes into `html` is escaped, so users' text stays text. */
export class Markup {
  constructor(readonly text: string) {}
}

type Part = Markup | string | number | false | null | undefined | Part[];

function textOf(part: Part): string {
  if (Array.isArray(part)) return part.map(textOf).join("");
  if (part instanceof Markup) return part.text;
  return String(part === false ? "" : (part ?? "")).replaceAll(/[&<>"']/g, (sign) => `&#${sign.codePointAt(0)};`);
}

export const markup = (pieces: TemplateStringsArray, ...parts: Part[]): Markup =>
  new Markup(pieces.map((piece, at) => piece + textOf(parts[at])).join(""));

/** Columns from `numbersFrom` on are of numbers. */
export function tableMarkup(head: string[], rows: Part[][], numbersFrom = Infinity): Markup {
  const kind = (column: number) => (column >= numbersFrom ? "number" : "");
  return markup`<table><thead><tr>${head.map((cell, at) => markup`<th class="${kind(at)}">${cell}</th>`)}</tr></thead>
<tbody>${rows.map((row) => markup`<tr>${row.map((cell, at) => markup`<td class="${kind(at)}">${cell}</td>`)}</tr>\n`)}</tbody></table>`;
}

import type { Box } from "./layout.ts";
import type { Pen } from "./pen.ts";

const LEADING = 1.25;
const SMALLEST = 1.7;
/** A Chinese character with any closing mark, or a word with its spaces. */
const PIECES = /\p{Script=Han}[，。、；：）”]*\s*|[^\s\p{Script=Han}]+\s*|\s+/gu;

function wrap(pen: Pen, paragraph: string, size: number, width: number): string[] {
  const fits = (line: string) => pen.widthOf(line.trimEnd(), size) <= width;
  const pieces = (paragraph.match(PIECES) ?? []).flatMap((piece) => (fits(piece) ? piece : Array.from(piece)));
  const lines = [""];
  for (const piece of pieces) {
    if (fits(lines.at(-1) + piece)) lines[lines.length - 1] += piece;
    else lines.push(piece);
  }
  return lines.map((line) => line.trimEnd());
}

export function shortened(pen: Pen, line: string, size: number, width: number): string {
  if (pen.widthOf(line, size) <= width) return line;
  const characters = Array.from(line).slice(0, 200);
  while (characters.length > 0 && pen.widthOf(`${characters.join("")}…`, size) > width) characters.pop();
  return `${characters.join("")}…`;
}

/** Wraps paragraphs into a box, in letters as much smaller than `size` as it takes. What still does not fit ends in "…". */
export function fill(pen: Pen, paragraphs: string[], box: Box, size: number): void {
  const [left, top, right, bottom] = box;
  const lines = paragraphs.flatMap((paragraph) => wrap(pen, paragraph, size, right - left));
  const room = Math.floor((bottom - top) / (size * LEADING));
  if (lines.length > room && size > SMALLEST) return fill(pen, paragraphs, box, size - 0.1);
  lines.slice(0, room).forEach((line, i) => {
    const text = i === room - 1 ? shortened(pen, lines.slice(i).join(" "), size, right - left) : line;
    pen.text(text, [left, top + size * (i * LEADING + 1)], { size });
  });
}

import { drawMark, outlineOf, type Sample } from "./features.ts";
import type { Box, XY } from "./layout.ts";
import { shortened } from "./paragraphs.ts";
import type { Pen } from "./pen.ts";

export interface LegendRow {
  text: string;
  /** Left out for a layer's name over its meanings. */
  sample?: Sample;
  /** The first row of a layer. */
  heads?: boolean;
}

const PAD = 3;
const SWATCH = 8;
const NARROWEST_COLUMN = 28;

function drawSample(pen: Pen, drawn: Sample, [x, y]: XY): void {
  // A long pattern is shrunk, or its sample would look solid.
  const period = drawn.dashes?.reduce((sum, length) => sum + length, 0) ?? 0;
  const sample = { ...drawn, dashes: drawn.dashes?.map((length) => length * Math.min(1, (SWATCH * 0.55) / period)) };
  const { shape, paint } = sample;
  const middle: XY = [x + SWATCH / 2, y];
  if (shape === "point") drawMark(pen, { ...paint, reach: Math.min(paint.reach, 1.4) }, middle);
  else if (shape === "text") pen.text("Aa", [middle[0], y + 0.9], { size: 2.5, colour: paint.colour, anchor: 0.5 });
  else if (shape !== "area")
    pen.paths(
      [
        [
          [x, y],
          [x + SWATCH, y],
        ],
      ],
      outlineOf(sample),
    );
  else
    pen.box([x + 1, y - 1.3, x + SWATCH - 1, y + 1.3], { ...(paint.outlined && outlineOf(sample)), fill: paint.fill });
}

/** In as many columns as it takes and the box allows. Rows that find no room are counted. */
export function drawLegend(pen: Pen, heading: string, rows: LegendRow[], [left, top, right, bottom]: Box): void {
  pen.text(heading, [left + PAD, top + 5.5], { size: 3 });
  const [width, height] = [right - left - PAD, bottom - top - 9.5];
  const roomy = rows.length * 4.6 <= height;
  const [pitch, size] = roomy ? [4.6, 2.5] : [3.4, 2.1];
  const perColumn = Math.floor(height / pitch);
  const columns = Math.min(Math.ceil(rows.length / perColumn), Math.floor(width / NARROWEST_COLUMN));
  const fitting = perColumn * columns;
  const shown =
    rows.length > fitting ? [...rows.slice(0, fitting - 1), { text: `… +${rows.length - fitting + 1}` }] : rows;

  shown.forEach(({ text, sample, heads }: LegendRow, i) => {
    const [x, y] = [
      left + PAD + (Math.floor(i / perColumn) * width) / columns,
      top + 8 + ((i % perColumn) + 0.5) * pitch,
    ];
    const indent = sample ? SWATCH + 1.5 : 0;
    if (heads)
      pen.paths(
        [
          [
            [x, y - pitch / 2],
            [x + width / columns - PAD, y - pitch / 2],
          ],
        ],
        { stroke: "#c8c8c8", width: 0.1 },
      );
    if (sample) drawSample(pen, sample, [x, y]);
    pen.text(shortened(pen, text, size, width / columns - indent - 2), [x + indent, y + size * 0.35], { size });
  });
}

import type { DrawnText } from "./features.ts";
import { CAPITAL_HEIGHT } from "./fonts.ts";
import type { XY } from "./layout.ts";
import type { Pen } from "./pen.ts";
import type { Room } from "./room.ts";

/** CAD's distance between baselines, in capitals. */
const LINE = 5 / 3;
const ANCHORS = { left: 0, centre: 0.5, right: 1 };
const DROPS = { bottom: 0, middle: 0.5, top: 1 };

/** A drawing's own text, at its true size and slope. Labels keep clear of it. */
export function drawText(pen: Pen, { text, at, up, colour, look }: DrawnText, room: Room): void {
  const capital = Math.hypot(...up);
  if (capital === 0) return;
  const lines = text.split("\n");
  const [size, anchor, stretch] = [capital / CAPITAL_HEIGHT, ANCHORS[look.align ?? "left"], look.widthFactor ?? 1];
  const angle = Math.atan2(-up[0], -up[1]);
  const block = 1 + (lines.length - 1) * LINE;
  // Both in capitals.
  const spot = (along: number, above: number): XY => [
    at[0] + above * up[0] - along * up[1],
    at[1] + above * up[1] + along * up[0],
  ];

  lines.forEach((line, i) => {
    const baseline = (lines.length - 1 - i) * LINE - DROPS[look.baseline ?? "bottom"] * block;
    pen.text(line, spot(0, baseline), { size, colour, anchor, angle, stretch });
    const width = (pen.widthOf(line, size) * stretch) / capital;
    for (let along = 0; along < width; along++) {
      const [x, y] = spot(Math.min(along + 0.5, width) - anchor * width, baseline + 0.5);
      room.take([x - capital * 0.6, y - capital * 0.6, x + capital * 0.6, y + capital * 0.6]);
    }
  });
}

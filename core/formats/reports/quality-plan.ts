import { boundsOf, takeRows } from "#core/survey/feature-table.ts";
import { scaleAt, shotAt } from "#core/survey/quality/job.ts";
import { markNameAt, OPEN_COLOUR, QUALITY_MARKS, type QualityMark } from "#core/survey/quality/marks.ts";
import type { Verdict } from "#core/survey/quality/verdict.ts";
import type { Wording } from "#core/survey/quality/wording.ts";
import { bulkOf } from "#core/survey/strays.ts";
import { type Markup, markup } from "./markup.ts";

const [WIDTH, HEIGHT, MARGIN] = [680, 340, 24];
/** Points closer than this on the page are one mark. */
const CELL = 3;

export function markAt({ shape, colour }: QualityMark, x: number, y: number): Markup {
  if (shape === "disc") return markup`<circle cx="${x}" cy="${y}" r="2.2" fill="${colour}"/>`;
  if (shape === "ring") return markup`<circle cx="${x}" cy="${y}" r="3.2" fill="none" stroke="${colour}"/>`;
  const strokes = shape === "cross" ? "m-3-3 6 6m0-6-6 6" : "m-4 0h8m-4-4v8";
  return markup`<path d="M${x} ${y}${strokes}" stroke="${colour}"/>`;
}

export const openMarkAt = (x: number, y: number): Markup =>
  markup`<rect x="${x - 5.5}" y="${y - 5.5}" width="11" height="11" fill="none" stroke="${OPEN_COLOUR}" stroke-width="0.8"/>`;

/** The points by their quality, north up, with a bar for scale. Points far from all the others lie outside it. */
export function qualityPlan({ job, isOpen }: Verdict, wording: Wording): Markup | null {
  const { table, space, points } = job;
  const bounds = boundsOf(bulkOf(takeRows(table, points), space.geographic ? "geographic" : "grid"));
  if (!bounds) return null;
  const [west, south, east, north] = bounds;
  const middle = { north: (south + north) / 2, east: (west + east) / 2 };
  const metres = scaleAt(space, middle);
  const perMetre = Math.min(
    (WIDTH - 2 * MARGIN) / Math.max((east - west) * metres.east, 1),
    (HEIGHT - 3 * MARGIN) / Math.max((north - south) * metres.north, 1),
  );
  const marks = new Map<string, Markup>();
  for (const row of points) {
    const shot = shotAt(table, row);
    const x = Math.round(WIDTH / 2 + (shot.east - middle.east) * metres.east * perMetre);
    const y = Math.round((HEIGHT - MARGIN) / 2 - (shot.north - middle.north) * metres.north * perMetre);
    const name = markNameAt(job, row);
    const key = `${Math.round(x / CELL)} ${Math.round(y / CELL)} ${name} ${isOpen[row]}`;
    if (!marks.has(key) && x >= 0 && x <= WIDTH && y >= 0 && y <= HEIGHT)
      marks.set(key, markup`${markAt(QUALITY_MARKS[name], x, y)}${isOpen[row] === 1 && openMarkAt(x, y)}`);
  }
  const unit = scaleAt({ ...space, geographic: false }, middle).north;
  const bar = 10 ** Math.floor(Math.log10(WIDTH / 3 / perMetre / unit)) * unit;
  return markup`<svg class="plan" viewBox="0 0 ${WIDTH} ${HEIGHT}" stroke-width="1.3" font-size="11">${[...marks.values()]}
<path d="M12 ${HEIGHT - 16}v5h${bar * perMetre}v-5M${WIDTH - 16} 40v-28m-4 8 4-8 4 8" fill="none" stroke="#222"/>
<text x="${18 + bar * perMetre}" y="${HEIGHT - 10}">${wording.length(bar).replace(/\.000(?!\d)/, "")}</text></svg>`;
}

import { type Budget, CAD_LIMITS } from "./limits.ts";
import type { PatternLine, Vec } from "./model.ts";
import { heading } from "./space.ts";

type Stroke = [Vec, Vec];

/** A dot is drawn as this much of its line's period. */
const DOT = 0.02;

/** Adds one family of parallel lines. False when they would number more than `most`. */
function addFamily(strokes: Stroke[], line: PatternLine, rings: Vec[][], most: number, budget: Budget): boolean {
  const [cos, sin] = heading(line.angle);
  const { base, offset, dashes } = line;
  const spacing = offset[1] * cos - offset[0] * sin;
  const shift = offset[0] * cos + offset[1] * sin;
  const along = ([x, y]: Vec) => (x - base[0]) * cos + (y - base[1]) * sin;
  const row = ([x, y]: Vec) => ((y - base[1]) * cos - (x - base[0]) * sin) / spacing;

  // Each edge notes where it crosses the rows between its ends.
  const crossings = new Map<number, number[]>();
  let room = 2 * (most - strokes.length);
  for (const ring of rings) {
    budget.spend(ring.length);
    for (let i = 1; i < ring.length; i++) {
      const [a, b] = [ring[i - 1]!, ring[i]!];
      const [from, to] = [row(a), row(b)];
      const [first, end] = [Math.ceil(Math.min(from, to)), Math.ceil(Math.max(from, to))];
      room -= end - first;
      if (!(room >= 0 && Number.isSafeInteger(first) && Number.isSafeInteger(end))) return false;
      budget.spend(4 * (end - first));
      for (let k = first; k < end; k++) {
        if (!crossings.has(k)) crossings.set(k, []);
        crossings.get(k)!.push(along(a) + ((along(b) - along(a)) * (k - from)) / (to - from));
      }
    }
  }

  const elevation = rings[0]![0]![2];
  const at = (k: number, t: number): Vec => [
    base[0] + t * cos - k * spacing * sin,
    base[1] + t * sin + k * spacing * cos,
    elevation,
  ];
  const period = dashes.reduce((sum, dash) => sum + Math.abs(dash), 0);
  const marks = Math.max(dashes.filter((dash) => dash >= 0).length, 1);
  const spans = [...crossings].flatMap(([k, places]) =>
    places.sort((a, b) => a - b).flatMap((to, i) => (i % 2 === 1 ? [{ k, from: places[i - 1]!, to }] : [])),
  );
  const periods = period && spans.reduce((sum, { from, to }) => sum + (to - from) / period, 0);
  if (!(strokes.length + periods * marks <= most)) return false;
  budget.spend((periods + 2 * spans.length) * dashes.length);

  for (const { k, from, to } of spans) {
    if (period === 0) {
      if (to > from) strokes.push([at(k, from), at(k, to)]);
      continue;
    }
    const first = k * shift + Math.floor((from - k * shift) / period) * period;
    for (let turn = 0; turn <= (to - from) / period + 1; turn++) {
      let t = first + turn * period;
      for (const dash of dashes) {
        const [start, end] = [Math.max(t, from), Math.min(t + (dash || period * DOT), to)];
        if (end > start) strokes.push([at(k, start), at(k, end)]);
        t += Math.abs(dash);
      }
    }
    if (strokes.length > most) return false;
  }
  return true;
}

/** The pattern clipped to closed rings, by the even-odd rule. Null when it is too dense to draw. */
export function patternStrokes(pattern: PatternLine[], rings: Vec[][], budget: Budget): Stroke[] | null {
  const most = Math.min(CAD_LIMITS.strokesPerHatch, budget.strokesLeft);
  const strokes: Stroke[] = [];
  const fits = pattern.every((line) => addFamily(strokes, line, rings, most, budget));
  // Strokes that were made in vain count too, or a thousand dense hatches would each cost the full price.
  budget.strokesLeft -= strokes.length;
  return fits ? strokes : null;
}

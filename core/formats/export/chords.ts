import type { Transform } from "#core/geodesy/transform.ts";
import { METRES_PER_UNIT } from "#core/geodesy/units.ts";
import { arcThrough, flattenArcs, type Spot, spotOnArc } from "#core/survey/arcs.ts";
import { type FeatureTable, JOINS } from "#core/survey/features.ts";
import type { Note } from "#core/survey/note.ts";
import { heightsOf } from "./geometry.ts";
import type { LayerToExport, Target } from "./place-layer.ts";
import { labelOf, Tally } from "./tally.ts";

const ARC_MIDDLE = JOINS.indexOf("arcMiddle");
/** A join that `flattenArcs` passes by. */
const KEPT_ARC = 255;

/** In metres: a millimetre, less what rounding the digits can add. */
const TOLERANCE = 0.0009;
const METRES_PER_DEGREE = 111_700;
/** Holds the tolerance up to a radius of 70 km. */
const MOST_CHORDS_PER_TURN = 20_000;

/** Whether the arc through three converted points is the converted arc. */
function staysRound(table: FeatureTable, middle: number, transform: Transform, tolerance: number): boolean {
  const spotAt = (at: number) => ({ north: table.north[at]!, east: table.east[at]! });
  const move = (spot: Spot) => transform.point({ ...spot, height: null }) ?? { north: NaN, east: NaN };
  const [from, through, to] = [spotAt(middle - 1), spotAt(middle), spotAt(middle + 1)];
  const [before, after] = [arcThrough(from, through, to), arcThrough(move(from), move(through), move(to))];
  if (!before || !after) return !before;
  return [0.2, 0.4, 0.6, 0.8].every((fraction) => {
    const { north, east } = move(spotOnArc(before, fraction));
    return Math.abs(Math.hypot(north - after.centre.north, east - after.centre.east) - after.radius) <= tolerance;
  });
}

/**
 * Turns arcs into chords, in the layer's own coordinates. A drawing keeps those that are level and still round in the
 * target. `transform` is null where the plan stays as it is.
 */
export function withChords(
  { table, name, system, coordinates }: LayerToExport,
  target: Target,
  transform: Transform | null,
): { table: FeatureTable; notes: Note[] } {
  if (target.holds === "points" || !table.joins.includes(ARC_MIDDLE)) return { table, notes: [] };
  const isDrawing = target.holds === "drawing";
  const chorded = new Tally(isDrawing ? "exportDxfArcsAsChords" : "exportArcsAsChords", "info");
  const joins = table.joins.slice();
  const targetTolerance = TOLERANCE / METRES_PER_UNIT[target.system?.unit ?? "metre"];
  for (let row = 0; row < table.count; row++) {
    const [first, end] = [table.vertexStarts[row]!, table.vertexStarts[row + 1]!];
    if (!joins.subarray(first, end).includes(ARC_MIDDLE)) continue;
    const mayKeep =
      coordinates === "grid" && (target.holds === "models" || (isDrawing && heightsOf(table, row) !== "varied"));
    for (let at = first + 1; mayKeep && at < end - 1; at++) {
      if (joins[at] === ARC_MIDDLE && (!transform || staysRound(table, at, transform, targetTolerance)))
        joins[at] = KEPT_ARC;
    }
    if (joins.subarray(first, end).includes(ARC_MIDDLE)) chorded.add(labelOf(table, row));
  }

  const metresPerUnit = coordinates === "grid" ? METRES_PER_UNIT[system?.unit ?? "metre"] : METRES_PER_DEGREE;
  // A drawing with no system may be in millimetres, where the usual bound on chords is ample.
  const most = system ? MOST_CHORDS_PER_TURN : undefined;
  const flat = flattenArcs({ ...table, joins }, TOLERANCE / metresPerUnit, coordinates, most);
  return {
    table: { ...flat, joins: flat.joins.map((join) => (join === KEPT_ARC ? ARC_MIDDLE : join)) },
    notes: chorded.notes({ layer: name }),
  };
}

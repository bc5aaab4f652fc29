import type { Remark } from "#core/geodesy/remark.ts";
import { createTransform } from "#core/geodesy/transform.ts";
import { systemOfControl } from "#core/survey/calibration/fitted-control.ts";
import { controlFinder, type ControlList, type ControlPoint } from "#core/survey/control.ts";
import type { Space } from "#core/survey/drawing/space.ts";
import type { Note } from "#core/survey/note.ts";
import { bulkReader } from "#core/survey/text-column.ts";
import { type CheckResult, exceeds, type Finding } from "./finding.ts";
import { type Job, offsetBetween, planLength, type Shot, shotAt } from "./job.ts";
import type { Tolerances } from "./tolerances.ts";

const isOfOtherHeights = ({ code }: Remark) => code.startsWith("height");

/** Brings control points into a layer's numbers. Null where the two have no known relation. */
export function controlIn(control: ControlList, { system: to, geographic }: Space) {
  const from = systemOfControl(control, to);
  const isPlain = [from, to].map((system) => !system || system.kind === "local");
  if (isPlain[0] !== isPlain[1] || (!to && geographic)) return null;
  const transform = from && to && createTransform(from, to);
  const hasHeights = !transform?.remarks.some(isOfOtherHeights);
  return {
    notes: transform?.remarks.filter(({ level }) => level === "warning") ?? [],
    /** Its height is NaN where the two count heights differently. */
    place(point: ControlPoint): Shot | null {
      const placed = transform ? transform.point(point) : point;
      return placed && { north: placed.north, east: placed.east, height: hasHeights ? (placed.height ?? NaN) : NaN };
    },
  };
}

export interface Tie {
  row: number;
  point: ControlPoint;
  /** The control point in the layer's numbers. */
  known: Shot;
  /** Of the shot from it, in metres. */
  offset: Shot;
}

/** The shots that are named for a control point. */
export function tiesOf({ table, space, rows }: Job, control: ControlList): { ties: Tie[]; notes: Note[] } {
  if (control.points.length === 0) return { ties: [], notes: [] };
  const [find, nameAt, conversion] = [controlFinder(control), bulkReader(table.names), controlIn(control, space)];
  const ties: Tie[] = [];
  for (const row of rows) {
    const point = find(nameAt(row));
    if (point && !conversion) return { ties: [], notes: [{ code: "controlInOtherSystem", level: "warning" }] };
    const known = point && conversion!.place(point);
    if (known) ties.push({ row, point, known, offset: offsetBetween(space, known, shotAt(table, row)) });
  }
  return { ties, notes: ties.length > 0 ? conversion!.notes : [] };
}

/** The control point's own record, or the shot that a shift was tied to, agrees by construction and checks nothing. */
const isIndependent = ({ offset }: Tie) => planLength(offset) + Math.abs(offset.height || 0) > 1e-6;

export function misclosuresOf(ties: Tie[]): Finding[] {
  return ties.filter(isIndependent).map(({ row, point, offset }) => ({
    row,
    value: planLength(offset),
    against: point.name,
    ...(Number.isFinite(offset.height) && { vertical: offset.height }),
  }));
}

export function checkControl(job: Job, tolerances: Tolerances, control: ControlList): CheckResult {
  const { ties, notes } = tiesOf(job, control);
  const misclosures = misclosuresOf(ties);
  const findings = misclosures.filter(
    ({ value, vertical = 0 }) =>
      exceeds(value, tolerances.controlHorizontal) || exceeds(vertical, tolerances.controlVertical),
  );
  const inPlanOnly = misclosures.filter(({ vertical }) => vertical === undefined).length;
  const remark: Note = { code: "controlHeightsUnchecked", level: "warning", params: { number: inPlanOnly } };
  return { checked: misclosures.length, findings, notes: inPlanOnly > 0 ? [remark, ...notes] : notes };
}

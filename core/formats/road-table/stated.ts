import { rounded } from "#core/survey/drawing/space.ts";
import type { Note } from "#core/survey/note.ts";
import { Audit } from "#core/survey/road/audit.ts";
import { curvesOf } from "#core/survey/road/curves.ts";
import { type Design, layOut } from "#core/survey/road/design.ts";
import type { Plan } from "#core/survey/road/road.ts";
import type { ReadRow } from "./rows.ts";

/** Where the road starts, by the first station that a later row states. */
export function startStationOf(plan: Plan): number | undefined {
  const { stated } = layOut(plan, new Audit("metre"));
  const first = stated.find(({ check }) => typeof check.cells.station === "number");
  return first && rounded((first.check.cells.station as number) - first.along - first.ahead, 3);
}

/** Tangents are not kept, since they follow from the rest. They are often printed to the centimetre only. */
export function tangentNotes(design: Design, rows: ReadRow[]): Note[] {
  const audit = new Audit(design.unit);
  return (design.blocked ? [] : curvesOf(design)).flatMap(({ row, corner }) =>
    (corner ? (rows[row]!.tangents ?? []) : []).flatMap((stated): Note[] => {
      const [computed] = [corner!.tangentIn, corner!.tangentOut].sort(
        (a, b) => Math.abs(a - stated) - Math.abs(b - stated),
      );
      if (Math.abs(computed! - stated) <= 5 * audit.tolerance) return [];
      const params = { size: audit.length(computed! - stated), computed: audit.length(computed!) };
      return [{ code: "road.tangentDiffers", level: "warning", params, line: rows[row]!.line }];
    }),
  );
}

/** Whether the table's own numbers show that the road was read rightly from its start to its end. */
export function isBorneOut({ road: { plan }, findings }: Design): boolean {
  const [first, last] = [plan.rows[0]!, plan.rows.at(-1)!];
  const isEndStated = plan.method === "intersections" ? "station" in last : "endNorth" in last || "north" in last;
  return findings.length === 0 && plan.rows.length > 1 && "station" in first && isEndStated;
}

import { hasRefinedPlan } from "#core/geodesy/refinements.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { Dialect } from "#core/geodesy/write-wkt-projection.ts";
import { statableCode, writeWkt } from "#core/geodesy/write-wkt.ts";
import type { Note } from "#core/survey/note.ts";

/** What a file says of its system. `wkt` is empty where there is none. */
export function statedSystem(
  system: CoordinateSystem | null,
  dialect: Dialect = "ogc",
): { epsg: number | null; wkt: string; notes: Note[] } {
  if (!system) return { epsg: null, wkt: "", notes: [{ code: "exportNoSystemStated", level: "warning" }] };
  if (hasRefinedPlan(system)) {
    const note: Note = { code: "exportAsLocalGrid", level: "warning", params: { system: system.name } };
    return { epsg: null, wkt: writeWkt(system, dialect), notes: [note] };
  }
  const epsg = statableCode(system);
  const ownShift = !epsg && system.datum.shift.kind === "helmert";
  const notes: Note[] = ownShift ? [{ code: "exportOwnShift", level: "info", params: { system: system.name } }] : [];
  return { epsg, wkt: writeWkt(system, dialect), notes };
}

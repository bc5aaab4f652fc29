import { definitionOf } from "#core/geodesy/definition.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { Note } from "#core/survey/note.ts";

export function statedSystem(system: CoordinateSystem | null): { epsg: number | null; wkt: string; notes: Note[] } {
  return { epsg: system?.epsg ?? null, wkt: system ? definitionOf(system) : "", notes: [] };
}

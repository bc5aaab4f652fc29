import type { VectorLayer } from "#core/formats/vector-reader.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { CoordinateSystem, LengthUnit } from "#core/geodesy/system.ts";
import type { Bulk } from "#core/survey/bulk/bulk.ts";
import type { Model } from "#core/survey/model.ts";
import type { Note } from "#core/survey/note.ts";
import type { ReadSettings } from "#core/survey/read-settings.ts";
import { withAxesSwapped } from "#core/survey/road/convert-plan.ts";
import { designOf } from "#core/survey/road/design.ts";
import { conversion } from "./vector-heights.ts";

const MOST_FINDINGS = 20;

/** A road or a surface in its system and its axes. A road's notes are its audit, by the lines of its file. */
export function placedModel(
  { model, name = "", lineOf, headingsAreTrue }: VectorLayer & { model: Model },
  { swapAxes, drawingUnit = "system", heightUnit }: ReadSettings,
  system: CoordinateSystem | null,
  unit: LengthUnit | undefined,
): { model: Model; notes: Note[] } {
  if (system?.kind === "geographic") throw new Refusal("road.needsGrid", { name });
  if (drawingUnit !== "system" || heightUnit) throw new Refusal("road.ownUnit", { name });
  if (model.kind === "surface") {
    const tin = { ...model.tin, unit };
    return { model: { ...model, tin: swapAxes ? { ...tin, north: tin.east, east: tin.north } : tin }, notes: [] };
  }
  const plan = swapAxes ? withAxesSwapped(model.road.plan, !headingsAreTrue) : model.road.plan;
  const road = { ...model.road, plan, system, unit: unit ?? model.road.unit };
  const { findings } = designOf(road);
  const heading: Note = { code: "road.audited", level: "warning", params: { name, number: findings.length } };
  const listed = findings.slice(0, MOST_FINDINGS).map((finding): Note => {
    const { code, params } = finding;
    return { code, params, level: "warning", line: lineOf?.(finding) };
  });
  return { model: { kind: "road", road }, notes: findings.length > 0 ? [heading, ...listed] : [] };
}

/** A cloud, a raster or a mesh keeps its axes and its grid's unit. Only heights in another unit are converted. */
export function placedBulk(
  { bulk, heightUnit }: VectorLayer & { bulk: Bulk },
  settings: ReadSettings,
  unit: LengthUnit | undefined,
): { bulk: Bulk; notes: Note[] } {
  if (settings.swapAxes || (settings.drawingUnit ?? "system") !== "system") throw new Refusal("terrain.ownAxes");
  const heights = bulk.kind === "mesh" ? undefined : conversion(settings.heightUnit ?? heightUnit, unit);
  return {
    bulk: { ...bulk, pack: (packing) => bulk.pack(packing, heights?.factor) },
    notes: heights ? [heights.note] : [],
  };
}

import { unitInTitles } from "#core/formats/table/frame-notes.ts";
import type { Row } from "#core/formats/table/rows.ts";
import type { VectorLayer } from "#core/formats/vector-reader.ts";
import { statedSystem } from "#core/formats/vector/stated-system.ts";
import { withUnit } from "#core/geodesy/definition.ts";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import type { Note } from "#core/survey/note.ts";
import type { PositionColumns } from "./read-wkt-positions.ts";

/** The system and units that an `SRID=`, the headings of the coordinates and the titles state for the geometries. */
export async function statedBy(
  srid: string,
  { headings, pair, heightAt, isOwnLayout }: PositionColumns,
  titles: Row[],
): Promise<Omit<VectorLayer, "table">> {
  const axes = pair ? [headings[pair.north]!, headings[pair.east]!] : [];
  const inTitles = unitInTitles({ titles });
  const written = pair?.inDegrees ? undefined : (axes[0]?.unit ?? axes[1]?.unit ?? inTitles);
  const heightUnit = headings[heightAt]?.unit ?? inTitles;
  const isGridUnit = written !== "millimetre" && written !== "centimetre" && written !== "kilometre";
  const units = { gridUnit: isGridUnit ? written : undefined, heightUnit };
  if (srid) return { ...units, ...(await statedSystem(`EPSG:${srid}`)) };

  const code = (axes[0]?.system ?? axes[1]?.system)?.code;
  const named = typeof code === "number" ? await statedSystem(`EPSG:${code}`) : {};
  // A datum's name over a grid does not say which grid.
  const fits = named.system && (named.system.kind === "geographic") === pair?.inDegrees;
  const system = fits ? named.system : isOwnLayout && pair!.inDegrees ? WGS84 : undefined;
  if (system?.kind !== "geographic") return { ...units, system };
  const unit =
    heightUnit === "us-foot" ? heightUnit : heightUnit === "foot" || heightUnit === "feet" ? "foot" : "metre";
  return { ...units, system: withUnit(system, unit), isAssumed: !fits };
}

/** A web map's degrees are displaced on purpose. */
export function obfuscationQuestions({ headings, pair }: PositionColumns): Note[] {
  const named = pair && (headings[pair.north]!.system ?? headings[pair.east]!.system);
  if (named?.code !== "obfuscated") return [];
  return [{ code: "coordinatesObfuscated", level: "warning", params: { named: named.name, system: "" } }];
}

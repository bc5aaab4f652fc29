import { asEllipsoidal, withGeoid } from "#core/geodesy/geoid.ts";
import { sameCoordinates, WGS84 } from "#core/geodesy/known-systems.ts";
import { fitsHeights, hasHeightModel, knowsEllipsoid } from "#core/geodesy/refinements.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { unionOf } from "#core/survey/feature-table.ts";
import type { Note } from "#core/survey/note.ts";
import type { TableLayout } from "#core/survey/read-settings.ts";
import { textAt } from "#core/survey/text-column.ts";
import { type LayerToExport, type PlacedLayer, placeLayer, type Target } from "./export/place-layer.ts";
import type { Format } from "./format.ts";
import type { Sink, Sqlite } from "./io.ts";
import { FORMATS, formatById } from "./registry.ts";
import type { EncodeText, ExportLanguage, OutputFeature, OutputLayer, WriteRequest } from "./writer.ts";

export interface LayersExport extends Pick<WriteRequest, "name" | "plot" | "madeAt" | "sinkBeside"> {
  /** An id in the format registry. */
  format: string;
  layers: LayerToExport[];
  /** Left out: the first layer's own. KML and GPX are always WGS 84, and so is GeoJSON without `legacyCrs`. */
  system?: CoordinateSystem;
  legacyCrs?: boolean;
  layout?: Partial<TableLayout>;
  language: ExportLanguage;
  sink: Sink;
  encodeText: EncodeText;
  sqlite?: Sqlite;
  onProgress?: (fraction: number) => void;
}

const FEATURES_PER_REPORT = 20_000;

/** A format that is always in WGS 84 still takes the heights that were asked for. */
function wgs84Under(chosen: CoordinateSystem | undefined): CoordinateSystem {
  if (chosen?.height.kind === "ellipsoidal") return asEllipsoidal(WGS84);
  return chosen?.geoid && !fitsHeights(chosen) ? withGeoid(WGS84, chosen.geoid) : WGS84;
}

function targetOf(format: Format, { layers, system: chosen, legacyCrs, layout }: LayersExport): Target {
  const [first] = layers;
  if (!first) throw new Refusal("exportNoLayers");
  const web = format.systems === "wgs84" && !(legacyCrs && format.takesLegacyCrs);
  const system = web ? wgs84Under(chosen) : (chosen ?? first.system);

  // Layers that are not placed go out as they are, so they go only with their own kind.
  const unplaced = layers.find((layer) => !layer.system);
  const allAlike = layers.every((layer) => !layer.system && layer.coordinates === first.coordinates);
  if (unplaced && (system || !allAlike || format.systems === "wgs84"))
    throw new Refusal("exportNotPlaced", { layer: unplaced.name });

  const coordinates = system ? (system.kind === "geographic" ? "geographic" : "grid") : first.coordinates;
  if (format.systems === "grid" && coordinates !== "grid")
    throw new Refusal("exportNeedsGrid", { format: format.name });
  // Chosen columns are what some program expects, and leave no room for a geometry.
  return { system, coordinates, web, holds: format.takesLayout && layout?.columns ? "points" : format.holds };
}

function mixedHeightNotes(layers: LayerToExport[], { system: to }: Target): Note[] {
  if (layers.length < 2 || (to && hasHeightModel(to))) return [];
  const levelled = layers.filter(({ table }) => table.height.some(Number.isFinite));
  const ellipsoidal = levelled.find(({ system }) => system?.height.kind === "ellipsoidal");
  const other = levelled.find(({ system }) => system && !knowsEllipsoid(system));
  if (!ellipsoidal || !other) return [];
  return [
    { code: "exportMixesHeights", level: "warning", params: { ellipsoidal: ellipsoidal.name, other: other.name } },
  ];
}

function outputOf(
  { name, colour, hiddenGroups }: LayerToExport,
  { table, digitsAt, model }: PlacedLayer,
  attributeNames: string[],
  onFeature: () => void,
): OutputLayer {
  const own = new Map(table.attributes.map((column) => [column.name, column.values]));
  const columns = attributeNames.map((attribute) => own.get(attribute));
  function* features(): Generator<OutputFeature> {
    for (let row = 0; row < table.count; row++) {
      const at = table.vertexStarts[row]!;
      yield {
        row,
        name: textAt(table.names, row),
        code: textAt(table.codes, row),
        north: table.north[at]!,
        east: table.east[at]!,
        digits: digitsAt(at),
        attributes: columns.map((values) => (values ? textAt(values, row) : "")),
      };
      onFeature();
    }
  }
  return { name, colour, hiddenGroups, table, model, digitsAt, features: features() };
}

/** Writes layers into one file. `count` is of the features written; the notes account for every other feature. */
export async function exportLayers(request: LayersExport): Promise<{ count: number; notes: Note[] }> {
  const { layers, language, sink, encodeText, onProgress } = request;
  const format = formatById(request.format);
  if (!format?.loadWriter) {
    const formats = FORMATS.flatMap(({ name, loadWriter }) => (loadWriter ? name : [])).join(", ");
    throw new Refusal("exportUnknownFormat", { format: request.format, formats });
  }
  const target = targetOf(format, request);
  const placed = layers.map((layer) => placeLayer(layer, target));
  const notes = [...placed.flatMap((layer) => layer.notes), ...mixedHeightNotes(layers, target)];
  const count = placed.reduce((sum, { table }) => sum + table.count, 0);
  if (count === 0 && notes.some(({ code }) => code === "exportPointsUnconverted")) {
    throw new Refusal("exportNothingConverted", { system: target.system?.name ?? "" });
  }
  if (count === 0 && notes.some(({ code }) => code === "exportShapesLeftOut")) {
    throw new Refusal("exportNoPoints", { format: format.name });
  }
  if (target.web && request.system && !sameCoordinates(request.system, WGS84)) {
    notes.push({
      code: format.takesLegacyCrs ? "exportWgs84ByDefault" : "exportAlwaysWgs84",
      level: "warning",
      params: { format: format.name },
    });
  }

  let written = 0;
  const onFeature = () => ++written % FEATURES_PER_REPORT === 0 && onProgress?.(written / count);
  const attributeNames = [...new Set(layers.flatMap(({ table }) => table.attributes.map(({ name }) => name)))];
  const write = await format.loadWriter();
  const losses = await write({
    layers: layers.map((layer, i) => outputOf(layer, placed[i]!, attributeNames, onFeature)),
    count,
    attributeNames,
    coordinates: target.coordinates,
    system: target.system,
    unit: target.system?.unit ?? (layers.every(({ unit }) => unit === layers[0]!.unit) ? layers[0]!.unit : undefined),
    bounds: unionOf(placed.map(({ bounds }) => bounds)),
    layout: format.takesLayout ? (request.layout ?? {}) : {},
    language,
    sink,
    encodeText,
    name: request.name,
    plot: request.plot,
    madeAt: request.madeAt,
    sinkBeside: request.sinkBeside,
    sqlite: request.sqlite,
    onFeature,
  });
  onProgress?.(1);
  // Layers on one datum would each repeat its shift.
  const distinct = new Map([...notes, ...losses].map((note) => [JSON.stringify(note), note]));
  return { count, notes: [...distinct.values()] };
}

import { sameCoordinates, WGS84 } from "#core/geodesy/known-systems.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { unionOf } from "#core/survey/feature-table.ts";
import type { Note } from "#core/survey/note.ts";
import type { TableLayout } from "#core/survey/read-settings.ts";
import { textAt, type TextColumn } from "#core/survey/text-column.ts";
import { type LayerToExport, type PlacedLayer, placeLayer, type Target } from "./export/place-layer.ts";
import type { Format } from "./format.ts";
import type { Sink } from "./io.ts";
import { FORMATS, formatById } from "./registry.ts";
import type { EncodeText, ExportLanguage, OutputLayer } from "./writer.ts";

export interface LayersExport {
  /** An id in the format registry. */
  format: string;
  layers: LayerToExport[];
  /** Left out: the first layer's own. KML and GeoJSON are always WGS 84. */
  system?: CoordinateSystem;
  layout?: Partial<TableLayout>;
  language: ExportLanguage;
  sink: Sink;
  encodeText: EncodeText;
  onProgress?: (fraction: number) => void;
}

const POINTS_PER_REPORT = 20_000;

function targetOf(format: Format, { layers, system: chosen }: LayersExport): Target {
  const [first] = layers;
  if (!first) throw new Refusal("exportNoLayers");
  const web = format.systems === "wgs84";
  const system = web ? WGS84 : (chosen ?? first.system);

  // Layers that are not placed go out as they are, so they go only with their own kind.
  const unplaced = layers.find((layer) => !layer.system);
  const allAlike = layers.every((layer) => !layer.system && layer.coordinates === first.coordinates);
  if (unplaced && (system || !allAlike)) throw new Refusal("exportNotPlaced", { layer: unplaced.name });

  const coordinates = system ? (system.kind === "geographic" ? "geographic" : "grid") : first.coordinates;
  if (format.systems === "grid" && coordinates !== "grid")
    throw new Refusal("exportNeedsGrid", { format: format.name });
  return { system, coordinates, web };
}

function outputOf(
  layer: LayerToExport,
  placed: PlacedLayer,
  attributeNames: string[],
  onPoint: () => void,
): OutputLayer {
  const { table } = layer;
  const own = new Map(table.attributes.map(({ name, values }) => [name, values]));
  const columns = attributeNames.map((name) => own.get(name));
  function* points() {
    for (const row of placed.rows) {
      const attributes = columns.map((values) => (values ? textAt(values, row) : ""));
      yield Object.assign(placed.pointAt(row), { attributes });
      onPoint();
    }
  }
  function* texts(column: TextColumn) {
    for (const row of placed.rows) yield textAt(column, row);
  }
  const { name, colour } = layer;
  return { name, colour, points: points(), names: () => texts(table.names), codes: () => texts(table.codes) };
}

/** Writes layers into one file. `count` is of the points written; the notes account for every other feature. */
export async function exportLayers(request: LayersExport): Promise<{ count: number; notes: Note[] }> {
  const { layers, language, sink, encodeText, onProgress } = request;
  const format = formatById(request.format);
  if (!format?.loadWriter) {
    const formats = FORMATS.flatMap(({ name, loadWriter }) => (loadWriter ? name : [])).join(", ");
    throw new Refusal("exportUnknownFormat", { format: request.format, formats });
  }
  const target = targetOf(format, request);
  const placed = layers.map((layer) => placeLayer(layer, target));
  const notes = placed.flatMap((layer) => layer.notes);
  const count = placed.reduce((sum, { rows }) => sum + rows.length, 0);
  if (count === 0 && notes.some(({ code }) => code === "exportPointsUnconverted")) {
    throw new Refusal("exportNothingConverted", { system: target.system?.name ?? "" });
  }
  if (target.web && request.system && !sameCoordinates(request.system, WGS84)) {
    notes.push({ code: "exportAlwaysWgs84", level: "warning", params: { format: format.name } });
  }

  let written = 0;
  const onPoint = () => ++written % POINTS_PER_REPORT === 0 && onProgress?.(written / count);
  const attributeNames = [...new Set(layers.flatMap(({ table }) => table.attributes.map(({ name }) => name)))];
  const write = await format.loadWriter();
  const losses = await write({
    layers: layers.map((layer, i) => outputOf(layer, placed[i]!, attributeNames, onPoint)),
    count,
    attributeNames,
    coordinates: target.coordinates,
    system: target.system,
    bounds: unionOf(placed.map(({ bounds }) => bounds)),
    layout: format.takesLayout ? (request.layout ?? {}) : {},
    language,
    sink,
    encodeText,
  });
  onProgress?.(1);
  // Layers on one datum would each repeat its shift.
  const distinct = new Map([...notes, ...losses].map((note) => [JSON.stringify(note), note]));
  return { count, notes: [...distinct.values()] };
}

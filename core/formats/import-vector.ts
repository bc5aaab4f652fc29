import { Refusal } from "#core/geodesy/refusal.ts";
import type { ImportReview } from "#core/survey/import-review.ts";
import { titleOf } from "./companions.ts";
import type { Format } from "./format.ts";
import type { ImportedLayer, ImportRequest } from "./import-request.ts";
import { extensionOf } from "./parts.ts";
import { columnNamed } from "./placing/vector-heights.ts";
import { placeLayers } from "./placing/vector-layers.ts";
import { READ_LIMITS } from "./read-limits.ts";
import { formatById } from "./registry.ts";
import type { VectorFile, VectorRequest } from "./vector-reader.ts";
import { freeName } from "./vector/free-name.ts";
import { summaryOf } from "./vector/summary.ts";

const LONGEST_LAYER_NAME = 200;

async function readFile(request: VectorRequest, format: Format): Promise<VectorFile> {
  // Whichever format was found in a zip or chosen for it, it is still a zip.
  const isZip = extensionOf(request.sources[0].name) === "zip";
  const read = isZip ? (await import("./zip/read.ts")).read : await format.loadVectorReader!();
  const file = await read(request);
  return isZip ? file : { ...file, settings: { ...file.settings, format: format.id } };
}

/** Reads a GIS or CAD file whole, places its layers, and fills in `review`. */
export async function importVector(
  request: ImportRequest,
  format: Format,
  review: ImportReview,
): Promise<ImportedLayer[]> {
  const { settings } = request;
  const sources = request.sources as VectorRequest["sources"];
  review.settings = { ...settings, format: format.id };
  const file = await readFile({ ...request, sources }, format);
  const { swapAxes, drawingUnit, heightColumn, heightUnit, decimalMark } = settings;
  const heights = { heightColumn, heightUnit, decimalMark: heightColumn ? decimalMark : undefined };
  const { choice } = formatById(file.settings.format ?? "") ?? {};
  review.settings = {
    format: file.settings.format,
    encoding: file.settings.encoding,
    swapAxes,
    drawingUnit,
    ...(file.settings.angles && { angles: file.settings.angles }),
    ...heights,
    ...(choice && settings[choice] && { [choice]: true }),
  };
  review.report = { kept: 0, skipped: file.skipped, notes: [...file.notes], layers: [] };

  const filled = file.layers.filter(({ table, model, bulk }) => table.count > 0 || model || bulk);
  if (filled.length === 0) throw new Refusal("noFeaturesRead");
  if (filled.length > READ_LIMITS.layers) throw new Refusal("tooManyLayers", { limit: READ_LIMITS.layers });
  const empty = file.layers.flatMap((layer) => (!filled.includes(layer) && layer.name) || []);
  if (empty.length > 0)
    review.report.notes.push({ code: "emptyLayers", level: "info", params: { names: empty.slice(0, 20).join(", ") } });

  const taken = new Set<string>();
  const named = filled.map((layer) => {
    const name =
      layer.name?.trim() || titleOf(request.folder ? `${request.folder}/${sources[0].name}` : sources[0].name);
    return { ...layer, name: freeName(name.slice(0, LONGEST_LAYER_NAME), taken) };
  });
  const layers = await placeLayers(named, request, review);
  review.questions.push(...(file.questions ?? []));
  if (heightColumn && !layers.some(({ table }) => columnNamed(table, heightColumn))) {
    const names = new Set(layers.flatMap(({ table }) => table.attributes.map(({ name }) => name)));
    const params = { column: heightColumn, columns: [...names].slice(0, 40).join(", ") || "—" };
    review.questions.push({ code: "heightColumnMissing", level: "warning", params });
  }
  review.report.kept = layers.reduce((sum, { table, model }) => sum + (model ? 1 : table.count), 0);
  review.report.layers = layers.map(summaryOf);
  request.onProgress?.(1);
  return layers;
}

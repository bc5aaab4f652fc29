import { fieldsOf } from "#core/formats/export/fields.ts";
import { TABLE_LOOK_FIELDS } from "#core/formats/export/look-fields.ts";
import { partialHeightNotes, tableLosses } from "#core/formats/export/losses.ts";
import { splitLayer } from "#core/formats/export/split-layer.ts";
import { statedSystem } from "#core/formats/export/stated-system.ts";
import { Tally } from "#core/formats/export/tally.ts";
import { inUtf8 } from "#core/formats/export/text-output.ts";
import { createNamer } from "#core/formats/export/unique-names.ts";
import { type OutputFile, writeZip } from "#core/formats/export/zip-output.ts";
import type { Sink } from "#core/formats/io.ts";
import type { OutputLayer, Writer } from "#core/formats/writer.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import { hasHeights, shapeFiles, typeKeyOf } from "./write-shapes.ts";
import { dbfFile, withinBytes } from "./write-table.ts";

const MOST_BYTES = 2 ** 31 - 1;
/** File systems allow 255, and the endings need room. */
const STEM_BYTES = 150;

function legalStem(name: string): string {
  const stem = withinBytes(name.replace(/[/\\:*?"<>|.\p{Cc}]/gu, "_").trim(), STEM_BYTES);
  return stem.replace(/^(?=(con|prn|aux|nul|com\d|lpt\d|)$)/i, "_");
}

/** A file has one type, and a height at every vertex or none: writing 0 for a missing one would look like a level. */
function piecesOf(layer: OutputLayer): { ending: string; table: FeatureTable }[] {
  const pieces = splitLayer(layer, (table, row) => typeKeyOf(table, row) + (hasHeights(table, row) ? "" : "_2d"));
  const keys = pieces.map(({ key }) => key);
  const oneType = new Set(keys.map((key) => key.replace("_2d", ""))).size === 1;
  return pieces.map(({ key, table }) => {
    const type = key.replace("_2d", "");
    return { ending: (oneType ? "" : `_${type}`) + (key !== type && keys.includes(type) ? "_2d" : ""), table };
  });
}

async function pour(sink: Sink, chunks: Iterable<Uint8Array>): Promise<void> {
  for (const chunk of chunks) await sink.write(chunk);
}

/** A zip of Shapefiles or, with `sinkBeside`, loose parts, of which the first `.shp` goes to the sink. */
export const write: Writer = async ({ layers, system, coordinates, name, sink, sinkBeside, onFeature }) => {
  const { wkt, notes } = statedSystem(system, "esri");
  const tooLarge = new Refusal("exportTooLargeForFormat", { format: "Shapefile", limit: 2 });
  const renamed = new Tally("exportLayersRenamed", "info");
  const nameFor = createNamer();
  const files: OutputFile[] = [];

  for (const layer of layers) {
    const stem = !sinkBeside ? legalStem(layer.name) : layers.length > 1 ? `_${legalStem(layer.name)}` : "";
    const names = piecesOf(layer).map(({ ending, table }, i, all) => {
      // Loose parts are named by what follows the chosen name, which the first takes as it is.
      const wanted = stem + (sinkBeside && i > 0 && !stem && !ending && all.length > 1 ? "_3d" : ending);
      const base = sinkBeside && files.length === 0 ? "" : nameFor(wanted);
      const own = fieldsOf([{ name: layer.name, table }], coordinates, TABLE_LOOK_FIELDS);
      const [shapes, attributes] = [shapeFiles(table, onFeature), dbfFile(own.fields, table.count)];
      if (Math.max(shapes.size, attributes.size) > MOST_BYTES) throw tooLarge;
      notes.push(...own.notes, ...attributes.notes);
      files.push([`${base}.shp`, shapes.shp], [`${base}.shx`, shapes.shx], [`${base}.dbf`, attributes.dbf]);
      files.push([`${base}.cpg`, inUtf8(["UTF-8"])]);
      if (wkt) files.push([`${base}.prj`, inUtf8([wkt])]);
      return `${sinkBeside ? (name ?? "") : ""}${base}.shp`;
    });
    const params = { layer: layer.name, names: names.join(", ") };
    if (names.length > 1) notes.push({ code: "exportShapefileSplit", level: "warning", params });
    else if (sinkBeside ? layers.length > 1 : names[0] !== `${layer.name}.shp`)
      renamed.add(`${layer.name} → ${names[0]}`);
  }

  if (sinkBeside) {
    await pour(sink, files[0]![1]);
    for (const [ending, chunks] of files.slice(1)) await sinkBeside(ending, (beside) => pour(beside, chunks));
  } else await writeZip(sink, files, tooLarge);
  return [...notes, ...renamed.notes(), ...partialHeightNotes(layers), ...tableLosses(layers)];
};

import { Refusal } from "#core/geodesy/refusal.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { boundsOf } from "#core/survey/feature-table.ts";
import type { Note } from "#core/survey/note.ts";
import { drawSurface } from "#core/survey/surface/draw.ts";
import { heightsOn, latticeOver } from "#core/survey/surface/lattice.ts";
import type { Tin } from "#core/survey/surface/tin.ts";
import { writeFaces } from "./dxf/write-faces.ts";
import { exportLayers, type LayersExport } from "./export-layers.ts";
import { writeHeights } from "./geotiff/write-heights.ts";

const MOST_PIXELS = 100_000_000;

interface Order extends Pick<LayersExport, "sink" | "encodeText" | "madeAt"> {
  format: "landxml" | "dxf" | "geotiff";
  name: string;
  tin: Tin;
  system: CoordinateSystem | null;
  cell?: number;
}

/** In the surface's own system. */
export async function exportSurface({ format, name, tin, system, cell: given, ...output }: Order): Promise<Note[]> {
  if (format === "dxf") return writeFaces(output.sink, tin, system?.unit ?? tin.unit ?? null).then(() => []);
  if (format === "landxml") {
    const layer = {
      name,
      system,
      unit: tin.unit,
      coordinates: "grid",
      table: drawSurface(tin),
      model: { kind: "surface", tin },
    } as const;
    return (await exportLayers({ ...output, format, language: "en-US", layers: [layer] })).notes;
  }
  const bounds = boundsOf(tin)!;
  const spacing = Math.sqrt(((bounds[2] - bounds[0]) * (bounds[3] - bounds[1])) / Math.max(tin.north.length, 10_000));
  const lattice = latticeOver(bounds, given ?? Number((spacing / 2).toPrecision(1)));
  if (lattice.width * lattice.height > MOST_PIXELS) throw new Refusal("terrain.tooManyPixels", { limit: MOST_PIXELS });
  return writeHeights(output.sink, lattice, heightsOn(tin, lattice), system);
}

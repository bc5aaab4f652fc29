import { exportLayers } from "#core/formats/export-layers.ts";
import type { Sink } from "#core/formats/io.ts";
import type { LengthUnit } from "#core/geodesy/system.ts";
import { FeatureTableBuilder } from "#core/survey/feature-table-builder.ts";
import { COMPUTED } from "#core/survey/features.ts";
import { runsOf } from "#core/survey/surface/drape.ts";
import type { Trace } from "#core/survey/surface/section.ts";
import { spreadsheetText } from "./spreadsheet.ts";

/** `headings` are of the layer, the distance, north, east and the height. */
export function sectionCsv(traces: Trace[], headings: string[]): string {
  const rows = traces.flatMap(({ name, places }) =>
    places.flatMap(({ along, north, east, height }) =>
      Number.isNaN(height) ? [] : [[name, ...[along, north, east, height].map((value) => value.toFixed(3))]],
    ),
  );
  return spreadsheetText(headings, rows);
}

/** Only UTF-8 is at hand in a browser, so a name with other letters makes the drawing R2007. */
const encodeText = (text: string, encoding: string) =>
  new TextEncoder().encode(encoding === "utf-8" ? text : text.replaceAll(/\P{ASCII}/gu, "?"));

/** X is the distance along the line and Y the height, at one scale, with a CAD layer for each trace. */
export async function writeSectionDxf(traces: Trace[], unit: LengthUnit | undefined, sink: Sink): Promise<void> {
  const layers = traces.map(({ name, colour, shape, places }) => {
    const builder = new FeatureTableBuilder([]);
    for (const run of shape === "line" ? runsOf(places) : places.map((place) => [place])) {
      for (const { along, height } of run) builder.addVertex(height, along, NaN, COMPUTED, COMPUTED, COMPUTED, 0);
      builder.endFeature(shape === "line" ? "line" : "point", "", shape === "line" ? "" : name);
    }
    return { name, colour, unit, table: builder.finish(), coordinates: "grid" as const, system: null };
  });
  await exportLayers({ format: "dxf", layers, language: "en-US", plot: { labels: [] }, sink, encodeText });
}

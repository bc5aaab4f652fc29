import Papa from "papaparse";
import type { Source } from "#core/formats/io.ts";
import { userText } from "#core/formats/table/cell-text.ts";
import { namedPairs, readHeading } from "#core/formats/table/headings.ts";
import type { VectorReader } from "#core/formats/vector-reader.ts";
import { LayerDraft } from "#core/formats/vector/layer-draft.ts";
import type { Stated } from "#core/formats/vector/stated-system.ts";
import { Tallies } from "#core/formats/vector/tallies.ts";
import { textOf } from "#core/formats/vector/text.ts";
import { withUnit } from "#core/geodesy/definition.ts";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import { partsOfWkt } from "./read-wkt-geometry.ts";

const SHAPE = /(?:LINESTRING|POLYGON|MULTIPOINT|GEOMETRYCOLLECTION|CIRCULARSTRING|CURVE)\s*(?:Z?M?)\s*\(/i;

function headerOf(text: string) {
  const line = /^[^\r\n]*/.exec(text)![0];
  const delimiter = /[,;\t|](?=\s*"?WKT"?\s*(?:$|[,;\t|]))|(?<=^"?WKT"?)[,;\t|]/i.exec(line)?.[0] ?? ",";
  const headings = (Papa.parse<string[]>(line, { delimiter }).data[0] ?? []).map((heading) => userText(heading.trim()));
  return { delimiter, headings, geometryAt: headings.findIndex((heading) => heading.toUpperCase() === "WKT") };
}

/** A table whose `WKT` column holds only points that it also gives by coordinates is a table of points. */
export async function holdsShapes(source: Source, encoding: string | undefined): Promise<boolean> {
  const { text } = await textOf(source, encoding);
  const { headings, geometryAt } = headerOf(text);
  return geometryAt >= 0 && (SHAPE.test(text) || namedPairs(headings.map(readHeading)).length === 0);
}

/** Our exports open with a name, a point's position again, and a code, headed in the user's language. */
function ownLayout(headings: string[]): { names: (string | null)[]; stated: Stated } {
  const [name, north, east, height, code] = headings.slice(0, 5).map((heading) => readHeading(heading).ranks);
  const inDegrees = north && "latitude" in north && east && "longitude" in east;
  const isOwn =
    code &&
    "code" in code &&
    "name" in name! &&
    "height" in height! &&
    (inDegrees || ("north" in north! && "east" in east!));
  if (!isOwn) return { names: headings, stated: {} };
  const unit = headings[3]!.endsWith("(ftUS)") ? "us-foot" : headings[3]!.endsWith("(ft)") ? "foot" : "metre";
  return {
    names: ["name", null, null, null, "code", ...headings.slice(5)],
    stated: inDegrees ? { system: withUnit(WGS84, unit), isAssumed: true } : {},
  };
}

/** A CSV with a `WKT` column, as GDAL, QGIS and our own export write it. */
export const read: VectorReader = async ({ sources: [source], settings }) => {
  const { text, encoding, notes } = await textOf(source, settings.encoding);
  const { delimiter, headings, geometryAt } = headerOf(text);
  const { names, stated } = ownLayout(headings);
  const tallies = new Tallies();
  const draft = new LayerDraft(tallies);
  const kept = names.flatMap((name, at) => (name === null || at === geometryAt ? [] : at));
  for (const at of kept) draft.addColumn(names[at]!);

  let isHeader = true;
  function step({ data: cells }: { data: string[] }): void {
    if (isHeader) return void (isHeader = false);
    if (cells.slice(headings.length).some(Boolean)) return draft.skip("badCoordinates");
    try {
      draft.add(
        partsOfWkt(cells[geometryAt] ?? ""),
        kept.map((at) => userText(cells[at] ?? "")),
      );
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      draft.skip("badCoordinates");
    }
  }
  Papa.parse<string[]>(text, { delimiter, skipEmptyLines: "greedy", step });
  return { settings: { encoding }, layers: [{ table: draft.finish(), ...stated }], ...tallies.report(notes) };
};

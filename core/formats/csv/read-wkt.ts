import type { Source } from "#core/formats/io.ts";
import { stemOf } from "#core/formats/parts.ts";
import { READ_LIMITS } from "#core/formats/read-limits.ts";
import { userText } from "#core/formats/table/cell-text.ts";
import { titleNotes } from "#core/formats/table/frame-notes.ts";
import { namedPairs, readHeading } from "#core/formats/table/headings.ts";
import { cellAt, filledWidth, isComment, type Row, SAMPLE_ROWS } from "#core/formats/table/rows.ts";
import type { VectorLayer, VectorReader } from "#core/formats/vector-reader.ts";
import { LayerDraft } from "#core/formats/vector/layer-draft.ts";
import { Tallies } from "#core/formats/vector/tallies.ts";
import { textOf } from "#core/formats/vector/text.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { decoderFor, detectEncoding } from "./encoding.ts";
import { readWkt, type Wkt } from "./read-wkt-geometry.ts";
import { headerOf, rowsOf, type WktHeader } from "./read-wkt-header.ts";
import { PositionColumns } from "./read-wkt-positions.ts";
import { obfuscationQuestions, statedBy } from "./read-wkt-stated.ts";

const SHAPE = /(?:LINESTRING|POLYGON|MULTIPOINT|GEOMETRYCOLLECTION|CIRCULARSTRING|CURVE)\s*(?:Z?M?)\s*\(|SRID=\d+;/i;

/** A table whose geometries are only points that it also gives by coordinates is a table of points. */
export async function holdsShapes(source: Source, start: Uint8Array, encoding: string | undefined): Promise<boolean> {
  const header = headerOf(decoderFor(encoding ?? (await detectEncoding(start))).decode(start));
  if (!header) return false;
  return namedPairs(header.headings.map(readHeading)).length === 0 || SHAPE.test((await textOf(source, encoding)).text);
}

/** `parts` is left out of a row whose geometry cannot be read. */
function* recordsOf(text: string, header: WktHeader): Generator<Row & Partial<Wkt>> {
  const { delimiter, headings, geometryAt } = header;
  for (const row of rowsOf(text, delimiter)) {
    const { line, cells } = row;
    const written = cellAt(cells, geometryAt);
    // Joining two files repeats the header.
    if (line <= header.line || written === headings[geometryAt]) continue;
    if (filledWidth(cells) === 1 && isComment(cells)) continue;
    yield filledWidth(cells) > headings.length ? row : { ...row, ...readWkt(written) };
  }
}

function sampleOf(text: string, header: WktHeader) {
  const sample = [];
  for (const { cells, parts, srid } of recordsOf(text, header))
    if (parts && sample.push({ cells, parts, srid }) === SAMPLE_ROWS) break;
  return sample;
}

/** A CSV with a column of WKT, as GDAL, QGIS, PostGIS and our own export write it. Each `SRID=` makes a layer. */
export const read: VectorReader = async ({ sources: [source], settings }) => {
  const { text, encoding, notes } = await textOf(source, settings.encoding);
  const header = headerOf(text);
  if (!header) throw new Refusal("noFeaturesRead");
  const { headings, geometryAt } = header;
  const sample = sampleOf(text, header);
  const positions = new PositionColumns(headings, sample);
  const names = positions.isOwnLayout ? headings.with(0, "name").with(4, "code") : headings;
  const kept = [...names.keys()].filter((at) => at !== geometryAt);

  const tallies = new Tallies();
  const drafts = new Map<string, LayerDraft>();
  function draftFor(srid: string): LayerDraft {
    if (drafts.has(srid)) return drafts.get(srid)!;
    if (drafts.size === READ_LIMITS.layers) throw new Refusal("tooManyLayers", { limit: READ_LIMITS.layers });
    const draft = new LayerDraft(tallies);
    for (const at of kept) draft.addColumn(names[at]!);
    drafts.set(srid, draft);
    return draft;
  }

  const usualSrid = sample.find(({ srid }) => srid)?.srid ?? "";
  let areRepeats = positions.isOwnLayout;
  for (const { line, cells, parts, srid, hasMeasures, unclosedQuote } of recordsOf(text, header)) {
    const draft = draftFor(srid ?? usualSrid);
    if (unclosedQuote) tallies.add("unclosedQuote", "warning", line);
    if (!parts) {
      draft.skip("badCoordinates", line);
      continue;
    }
    const record = { cells, parts };
    const remark = positions.complete(record);
    if (remark) tallies.add(remark, remark === "wktColumnsDisagree" ? "warning" : "info", line);
    if (hasMeasures) tallies.add("measuresLeftOut", "info", line);
    areRepeats &&= positions.isRepeatedBy(record);
    const values = kept.map((at) => userText(cellAt(cells, at)));
    draft.add(record.parts, values, undefined, line);
  }

  const repeats = areRepeats ? headings.slice(1, 4) : [];
  const layers: VectorLayer[] = [];
  for (const [srid, draft] of drafts) {
    const table = draft.finish();
    layers.push({
      name: drafts.size > 1 && srid ? `${stemOf(source.name)} EPSG ${srid}` : undefined,
      table: { ...table, attributes: table.attributes.filter(({ name }) => !repeats.includes(name)) },
      ...(await statedBy(srid, positions, header.titles)),
    });
  }
  const questions = obfuscationQuestions(positions);
  return { settings: { encoding }, layers, questions, ...tallies.report([...notes, ...titleNotes(header)]) };
};

import { heightsOf, isPlainPoints, isText, kindOf } from "#core/formats/export/geometry.ts";
import { countRows, lookNotes, partialHeightNotes } from "#core/formats/export/losses.ts";
import { rowsOf } from "#core/survey/feature-table.ts";
import { PLOT_LABELS, usualHeightDecimals } from "#core/survey/plot.ts";
import { attributesLeftOut } from "#core/formats/export/tally.ts";
import { writeEncoded } from "#core/formats/export/text-output.ts";
import type { Writer, WriteRequest } from "#core/formats/writer.ts";
import { METRES_PER_UNIT } from "#core/geodesy/units.ts";
import type { Bounds, FeatureTable } from "#core/survey/features.ts";
import type { Note } from "#core/survey/note.ts";
import { chooseEncoding } from "./write-encoding.ts";
import { featureDrawer, PAPER, symbolAt } from "./write-features.ts";
import { frameOf } from "./write-frame.ts";
import { createHeightLabels } from "./write-height-labels.ts";
import { isDrawnAlready, labelChooser, MOST_LABELS_ALONG } from "./write-labels.ts";
import { planLayers } from "./write-layers.ts";
import { createPens } from "./write-pens.ts";
import { createLabelStacker } from "./write-point-labels.ts";
import { createLetterer } from "./write-texts.ts";

/** In millimetres: the room for a plan on an A1 sheet. */
const SHEET_WIDTH = 750;
const MOST_ARRANGED_POINTS = 20_000;
const TEXT_HEIGHTS = [10, 5, 2, 1, 0.5, 0.2, 0.1];

const isSurveyedPoint = (table: FeatureTable, row: number) =>
  kindOf(table, row) === "point" && !isText(table, row) && !isDrawnAlready(table, row);

/** A round height at which the labels of evenly spread points stay clear of each other, and linework fits a sheet. */
function textHeightFor([west, south, east, north]: Bounds, { layers }: WriteRequest, pointsAlone: boolean): number {
  const [width, depth] = [east - west, north - south];
  const count = layers.reduce(
    (sum, { table }) => sum + rowsOf(table).filter((row) => isSurveyedPoint(table, row)).length,
    0,
  );
  const spacing = Math.max(Math.sqrt((width * depth) / count), Math.max(width, depth) / count);
  const forPoints = TEXT_HEIGHTS.find((height) => height <= spacing / 12) ?? TEXT_HEIGHTS.at(-1)!;
  const forSheet = TEXT_HEIGHTS.findLast((height) => height >= (PAPER.text * Math.max(width, depth)) / SHEET_WIDTH);
  return pointsAlone ? forPoints : Math.min(forPoints, forSheet ?? Infinity);
}

/** Null when they are more than a sheet could show. */
function marksOf(tables: FeatureTable[]) {
  const rows = tables.map((table) => rowsOf(table).filter((row) => isSurveyedPoint(table, row)));
  const countIn = ({ vertexStarts }: FeatureTable, row: number) => vertexStarts[row + 1]! - vertexStarts[row]!;
  const count = tables.reduce(
    (sum, table, nth) => rows[nth]!.reduce((more, row) => more + countIn(table, row), sum),
    0,
  );
  if (count > MOST_ARRANGED_POINTS) return null;
  return tables.flatMap(({ vertexStarts, north, east }, nth) =>
    rows[nth]!.map((row) => ({ north: north[vertexStarts[row]!]!, east: east[vertexStarts[row]!]! })),
  );
}

function heightNotes({ layers }: WriteRequest): Note[] {
  const isFlat = (table: FeatureTable, row: number) => heightsOf(table, row) === "none";
  const anyHeight = layers.some(({ table }) => table.height.some((value) => !Number.isNaN(value)));
  return [
    ...countRows(
      layers,
      "exportDxfNoHeight",
      "warning",
      (table, row) => isFlat(table, row) && isSurveyedPoint(table, row),
    ),
    ...countRows(
      anyHeight ? layers : [],
      "exportDxfFlatLines",
      "info",
      (table, row) => kindOf(table, row) !== "point" && isFlat(table, row),
    ),
    ...partialHeightNotes(layers),
  ];
}

export const write: Writer = async (request) => {
  const { layers, system, plot = {} } = request;
  const tables = layers.map(({ table }) => table);
  const bounds = request.bounds ?? [0, 0, 0, 0];
  const metresPerUnit = METRES_PER_UNIT[system?.unit ?? "metre"];
  const pointsAlone = tables.every(isPlainPoints);
  const millimetre = plot.scale
    ? plot.scale / 1000 / metresPerUnit
    : textHeightFor(bounds, request, pointsAlone) / PAPER.text;

  const labelsAt = tables.map((table) => labelChooser(table, plot.labels ?? PLOT_LABELS));
  const plan = planLayers(layers, (nth, row) => labelsAt[nth]!(row));
  const pens = createPens(layers, plot.scale ? millimetre : null);
  const characters = chooseEncoding(
    request,
    plan.table.map(({ name }) => name),
  );
  const withBlocks = tables.some(({ looks }) => looks);
  const symbols = withBlocks
    ? tables.flatMap((table) => rowsOf(table).flatMap((row) => symbolAt(table, row) ?? []))
    : [];
  const { opening, closing, nextHandle } = frameOf({
    ...characters,
    ...(pens.needsTrueColourOrTransparency && characters.release < "AC1018" && { release: "AC1018" }),
    layers: plan.table,
    lineTypes: pens.lineTypes,
    symbols: [...new Set(symbols)],
    withBlocks,
    bounds,
    unit: system?.unit ?? null,
    textHeight: PAPER.text * millimetre,
    entityCount: tables.reduce((sum, { north }) => sum + (MOST_LABELS_ALONG + 10) * north.length, 0),
  });
  const letterer = createLetterer();
  const size = PAPER.text * millimetre;
  const radius = withBlocks ? PAPER.symbolRadius * millimetre : size / 4;
  const stacker = createLabelStacker({ bounds, size, radius }, plot.scale ? marksOf(tables) : null);
  const heights = createHeightLabels(plot.heightDecimals ?? usualHeightDecimals(metresPerUnit !== 1));
  const draw = featureDrawer({ millimetre, withBlocks, pens, letterer, stacker, heights, nextHandle });

  function* pieces() {
    yield opening;
    for (const [nth, layer] of layers.entries()) {
      for (const feature of layer.features)
        yield draw(layer, feature, plan.layerAt[nth]!(feature.row), labelsAt[nth]!(feature.row));
    }
    yield closing;
  }
  await writeEncoded(request, pieces(), characters.encoding);

  const scale = String(Math.round(millimetre * 1000 * metresPerUnit));
  const isLabelled = tables.some(
    (table, nth) => !pointsAlone && rowsOf(table).some((row) => labelsAt[nth]!(row).length > 0),
  );
  return [
    ...(!plot.scale && isLabelled ? [{ code: "exportDxfScale", level: "info", params: { scale } } as const] : []),
    ...(plot.scale && !system ? [{ code: "exportDxfUnitAssumed", level: "info" } as const] : []),
    ...heightNotes(request),
    ...plan.notes,
    ...letterer.notes(),
    ...stacker.notes(),
    ...lookNotes(layers, "pictures"),
    ...attributesLeftOut(request.attributeNames),
  ];
};

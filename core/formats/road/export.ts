import { exportLayers, type LayersExport } from "#core/formats/export-layers.ts";
import { curveTable } from "#core/formats/reports/curve-table.ts";
import { spreadsheetText } from "#core/formats/reports/spreadsheet.ts";
import { UNIT_MARKS } from "#core/geodesy/units.ts";
import type { Note } from "#core/survey/note.ts";
import { soundDesignOf } from "#core/survey/road/design.ts";
import { drawRoad, type Ticking } from "#core/survey/road/draw.ts";
import { roadText } from "#core/survey/road/road-file.ts";
import type { Road } from "#core/survey/road/road.ts";
import type { Heights } from "#core/survey/road/stake.ts";
import { heightNotes, type Say, stakeList, type StakeOrder, stakeTable } from "#core/survey/road/stake-list.ts";

/** `road` is our own file, which holds even a road that cannot be staked. */
export type RoadContent =
  | { content: "road" | "curves" }
  | ({ content: "alignment" } & Ticking)
  | ({ content: "stakes" } & StakeOrder);

export interface RoadExport extends Omit<LayersExport, "layers" | "name"> {
  name: string;
  road: Road;
  wanted: RoadContent;
  heights: Heights;
  say: Say;
}

/** `count` is of the rows or the features written. */
export async function exportRoad(request: RoadExport): Promise<{ count: number; notes: Note[] }> {
  const { name, road, wanted, heights, say, sink } = request;
  const writeText = (text: string) => sink.write(new TextEncoder().encode(text));
  if (wanted.content === "road") return writeText(roadText(road)).then(() => ({ count: 1, notes: [] }));

  const design = soundDesignOf(road);
  const number = design.findings.length;
  const audit: Note[] = number > 0 ? [{ code: "road.audited", level: "warning", params: { name, number } }] : [];
  const layer = { name, system: road.system, unit: design.unit, coordinates: "grid" } as const;
  if (wanted.content === "alignment") {
    const layers = [
      { ...layer, table: drawRoad(design, { ...wanted, spatial: true }), model: { kind: "road", road } as const },
    ];
    const plot = { scale: wanted.scale ?? 1000, labels: ["name" as const] };
    const { count, notes } = await exportLayers({ ...request, layers, plot });
    return { count, notes: [...audit, ...notes.filter(({ code }) => !ABOUT_THE_PICTURE.includes(code))] };
  }
  if (wanted.content === "stakes") {
    const stakes = stakeList(design, wanted, heights);
    const { count, notes } = await exportLayers({
      ...request,
      layers: [{ ...layer, table: stakeTable(design, stakes, say, heights.depth) }],
    });
    const params = { depth: `${heights.depth?.toFixed(3)} ${UNIT_MARKS[design.unit]}` };
    if (heights.depth) notes.unshift({ code: "road.depthTakenOff", level: "info", params });
    return { count, notes: [...audit, ...heightNotes(stakes), ...notes] };
  }
  const { fields, data } = curveTable(design, say, { decimalPoint: true });
  await writeText(spreadsheetText(fields, data));
  return { count: data.length, notes: audit };
}

/** They tell of how we draw a road, and of nothing that its user made. */
const ABOUT_THE_PICTURE = [
  "exportDxfFlatLines",
  "exportDxfUnitAssumed",
  "exportAttributesLeftOut",
  "exportDashesLeftOut",
  "exportTextsAsPoints",
];

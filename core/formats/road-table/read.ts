import { roadLayer } from "#core/formats/road/layer.ts";
import type { VectorReader } from "#core/formats/vector-reader.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { Note } from "#core/survey/note.ts";
import { LETTERINGS, newRoad, type Plan } from "#core/survey/road/road.ts";
import { headedFile, PLAN_TABLES } from "./open.ts";
import { readRoadTable } from "./table.ts";

export const read: VectorReader = async ({ sources: [source], settings }) => {
  const found = await headedFile(source, PLAN_TABLES, settings);
  if (!found) throw new Refusal("road.noPlanTable");
  const { table, rows, lines, lettering, unit, axesUnknown, doubts, ...read } = readRoadTable(found, settings);
  const road = newRoad({
    unit: unit === "feet" ? "foot" : (unit ?? "metre"),
    lettering: { ...LETTERINGS["en-US"], ...lettering },
    plan: { method: table, rows } as Plan,
  });
  const questions: Note[] =
    axesUnknown && settings.swapAxes === undefined ? [{ code: "road.xIsEast", level: "warning" }] : [];
  const layer = { ...roadLayer(road, ({ row }) => lines[row]), gridUnit: unit, headingsAreTrue: true };
  return { ...read, layers: [layer], skipped: 0, questions: [...doubts, ...questions] };
};

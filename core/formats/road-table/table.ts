import type { DeclaredUnit } from "#core/formats/reader.ts";
import { readHeading } from "#core/formats/table/headings.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { Note } from "#core/survey/note.ts";
import type { ReadSettings } from "#core/survey/read-settings.ts";
import { type AnyRow, filled, type Lettering, newRoad, type Plan, LETTERINGS } from "#core/survey/road/road.ts";
import { letteringIn } from "#core/survey/road/stations.ts";
import type { Header } from "./header.ts";
import type { ImportableTable } from "./headings.ts";
import type { HeadedRows } from "./open.ts";
import { elementRows, settleAzimuths } from "./element-rows.ts";
import { intersectionRows } from "./intersection-rows.ts";
import { unknownColumns } from "./columns.ts";
import { isBorneOut, startStationOf, tangentNotes } from "./stated.ts";
import { designOf } from "#core/survey/road/design.ts";
import { type ReadRow, readRows } from "./rows.ts";

export interface RoadTable {
  table: ImportableTable;
  rows: AnyRow[];
  /** Of each row. */
  lines: number[];
  /** What its language and its stations show of it. */
  lettering: Partial<Lettering>;
  unit: DeclaredUnit | undefined;
  /** Whether its coordinates are headed X and Y, with nothing to say which is north. */
  axesUnknown: boolean;
  settings: ReadSettings;
  notes: Note[];
  /** What its user must see before the table is used. */
  doubts: Note[];
}

function letteringOf({ texts }: Header, rows: ReadRow[]): Partial<Lettering> {
  const words = texts.join();
  const language = /\p{Script=Han}/u.test(words)
    ? LETTERINGS["zh-CN"]
    : /[а-я]{2}/iu.test(words)
      ? LETTERINGS["ru-RU"]
      : undefined;
  const written = rows.map(({ texts: { station = "" } }) => letteringIn(station)).find(Boolean);
  // Russians leave the ПК out where the heading has it.
  return { ...language, ...(!(language?.notation === "picket" && written?.notation === "hundred") && written) };
}

function unitIn({ texts, columns }: Header): DeclaredUnit | undefined {
  const stated = [...columns.values()].flatMap(([column]) => {
    const { unit } = readHeading(texts[column!]!);
    return unit ? { unit, heading: texts[column!]! } : [];
  });
  const odd = stated.find(
    ({ unit }) => !/^(?:metre|.*f[oe]{2}t)$/.test(unit) || (unit === "metre") !== (stated[0]!.unit === "metre"),
  );
  if (odd) throw new Refusal("road.unitOfColumn", { heading: odd.heading });
  return stated[0]?.unit as DeclaredUnit | undefined;
}

/** Gives the first row its station, where only a later one has any. */
function designOfRows(method: Plan["method"], rows: ReadRow[], unit: DeclaredUnit | undefined, notes: Note[]) {
  const planOf = () => ({ method, rows: rows.map(({ cells }) => filled(cells)) }) as Plan;
  const { cells } = rows[0]!;
  if (cells.station === undefined) {
    cells.station = startStationOf(planOf());
    if (cells.station !== undefined) notes.push({ code: "road.startWorkedOut", level: "info" });
  }
  return designOf(newRoad({ plan: planOf(), unit: unit && unit !== "metre" ? "foot" : "metre" }));
}

/** `lettering` is that of the road that the table is for, if there is one already. */
export function readRoadTable(found: HeadedRows, given: ReadSettings, lettering?: Lettering): RoadTable {
  const { header } = found;
  const { table, columns, texts } = header;
  const { rows: first, body, isInFeet } = readRows(found, given, lettering);
  const shown = letteringOf(header, first);
  // X is north for Chinese and Russian surveyors, and east in CAD.
  const xIsNorth =
    Boolean(shown.pointNames ?? shown.prefix) || first.some(({ cells }) => /^(?:JD|ВУ)/iu.test(String(cells.name)));
  const byLetters = columns.has("x") && !columns.has("north");

  function rowsUnder(settings: ReadSettings) {
    const { rows, notes } = readRows(found, settings, lettering);
    for (const row of rows) {
      const { x, y, endX, endY, ...rest } = row.cells;
      const [north, east, endNorth, endEast] = xIsNorth ? [x, y, endX, endY] : [y, x, endY, endX];
      row.cells = { ...filled(byLetters ? { north, east, endNorth, endEast } : {}), ...rest };
    }
    const shape = table === "intersections" ? intersectionRows : table === "elements" ? elementRows : null;
    return { rows: shape ? shape(rows, header, notes) : rows, notes };
  }

  const settled: Note[] = [];
  const azimuthHeading = texts[columns.get("azimuth")?.[0] ?? -1];
  const angles = given.angles ?? (azimuthHeading && settleAzimuths(rowsUnder(given).rows, azimuthHeading, settled));
  const { rows, notes } = rowsUnder({ ...given, angles: angles || undefined });
  if (rows.length === 0) throw new Refusal("road.noRows");
  if (byLetters && xIsNorth) settled.push({ code: "road.xIsNorth", level: "info" });
  const unit = unitIn(header) ?? (isInFeet || shown.notation === "hundred" ? "feet" : undefined);
  const design = table === "intersections" || table === "elements" ? designOfRows(table, rows, unit, notes) : undefined;
  const headings = unknownColumns(header, body).join("; ");
  const isDoubtful = headings !== "" && !(design && isBorneOut(design));
  return {
    table,
    rows: rows.map(({ cells }) => filled(cells)),
    lines: rows.map(({ line }) => line),
    lettering: shown,
    unit,
    axesUnknown: byLetters && !xIsNorth,
    settings: { ...found.settings, ...(angles && { angles }) },
    notes: [...settled, ...notes, ...(design ? tangentNotes(design, rows) : [])],
    doubts: isDoubtful ? [{ code: "road.columnsUnknown", level: "warning", params: { headings } }] : [],
  };
}

import { angleText } from "#core/survey/road/audit.ts";
import { curvesOf } from "#core/survey/road/curves.ts";
import type { Design } from "#core/survey/road/design.ts";
import { degreesOf, endOf } from "#core/survey/road/element.ts";
import { locatorOfDesign } from "#core/survey/road/stake.ts";
import type { AnyRow, Plan, Road, TableName, Template } from "#core/survey/road/road.ts";
import { stationInCell } from "#core/survey/road/stations.ts";

/** `template` says whose parts are meant. */
export function rowsOf(road: Road, table: TableName, template: number): AnyRow[] {
  if (table === "intersections" || table === "elements") return road.plan.rows;
  if (table === "profile") return road.profiles[0]?.rows ?? [];
  return table === "parts" ? (road.templates[template]?.parts ?? []) : (road[table] as AnyRow[]);
}

/** The change that gives a table these rows. */
export function withRows(road: Road, table: TableName, template: number, rows: AnyRow[]): Partial<Road> {
  if (table === "intersections" || table === "elements") return { plan: { method: table, rows } as Plan };
  if (table === "profile")
    return { profiles: [{ name: road.profiles[0]?.name ?? "", rows }, ...road.profiles.slice(1)] };
  if (table === "parts")
    return { templates: road.templates.toSpliced(template, 1, { ...road.templates[template], parts: rows }) };
  if (table !== "templates") return { [table]: rows };
  // A further template starts as a copy of the one before it.
  const templates = rows as Partial<Template>[];
  return {
    templates: templates.map((row, at) => ({
      parts: templates.slice(0, at).findLast(({ parts }) => parts)?.parts ?? [],
      ...row,
    })),
  };
}

/** Where on the road a row applies, for the cursor to follow the typing. */
export function alongOfRow(design: Design, table: TableName, row: number, cells: AnyRow): number | undefined {
  if (design.blocked) return undefined;
  if (table === "elements") return design.elements.find((element) => element.row === row)?.along;
  if (table === "intersections") {
    const corner = design.corners.find((each) => each.row === row);
    return corner && locatorOfDesign(design)(corner).along;
  }
  if (table === "equations") return design.chainage.stretches[row + 1]?.from;
  const station = stationInCell(cells.station);
  return station ? design.chainage.occurrences(station)[0]?.along : undefined;
}

const fixed = (value: number) => (Number.isFinite(value) ? value.toFixed(3) : "");

/** What was worked out for each row: it shows faintly in cells that are left empty, and in the columns after them. */
export function computedOf(design: Design, table: TableName): Map<number, Record<string, string>> {
  const { chainage, elements, blocked, profile, corners, length } = design;
  if (table === "profile") {
    const rows = profile.vertices.map(({ row, from, to, gradeIn, gradeOut, circle }, at, all) => {
      const sizes = to > from && {
        length: fixed(to - from),
        radius: fixed(circle || (to - from) / Math.abs(gradeOut - gradeIn)),
      };
      return [row, { ...sizes, grade: at < all.length - 1 ? fixed(gradeOut * 100) : "" }] as const;
    });
    return new Map(rows);
  }
  if (blocked) return new Map();
  if (table === "elements") {
    const rows = elements.map((element) => {
      const [end, { north, east, azimuth, along }] = [endOf(element), element];
      const start = {
        north: fixed(north),
        east: fixed(east),
        azimuth: angleText(degreesOf(azimuth), 2),
        station: chainage.textAt(along),
      };
      return [element.row, { ...start, endNorth: fixed(end.north), endEast: fixed(end.east) }] as const;
    });
    return new Map(rows);
  }
  if (table !== "intersections") return new Map();
  const rows = curvesOf(design).map(({ row, corner, length: curveLength, deflection, TS }) => {
    const station = chainage.write({ value: chainage.stationAt(TS).value + (corner?.tangentIn ?? 0) });
    const tangents = { tangentIn: fixed(corner?.tangentIn ?? NaN), tangentOut: fixed(corner?.tangentOut ?? NaN) };
    return [
      row,
      {
        station,
        curveLength: fixed(curveLength),
        deflection: (deflection < 0 ? "−" : "+") + angleText(deflection),
        ...tangents,
      },
    ] as const;
  });
  const ends = [corners[0]!, corners.at(-1)!].map(
    ({ row }, at) => [row, { station: chainage.textAt(at * length) }] as const,
  );
  return new Map<number, Record<string, string>>([...rows, ...ends]);
}

/** Columns that are only shown. */
export const RESULTS: Partial<Record<TableName, string[]>> = {
  intersections: ["deflection", "tangentIn", "tangentOut"],
  profile: ["grade"],
};

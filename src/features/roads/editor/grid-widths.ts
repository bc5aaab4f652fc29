import type { ColumnKind, TableName } from "#core/survey/road/road.ts";
import type { Table } from "./use-table.ts";

const [NUMBER_WIDTH, ACTIONS_WIDTH] = [44, 56];

function widthOf(table: TableName, field: string, kind: ColumnKind): number {
  // Room for an easting with its zone, to four places.
  if (/north|east/i.test(field)) return 128;
  if (kind === "station" || kind === "azimuth") return 116;
  if (typeof kind !== "string") return field === "side" || field === "turn" ? 84 : 112;
  return table === "parts" || table === "templates" ? 72 : 82;
}

/** Each column has room for its values and its title, in pixels. */
export function widthsOf({ name, columns, results, titleOf }: Table) {
  const roomFor = (field: string) => 16 + 7 * titleOf(field).replaceAll(/\p{Script=Han}/gu, "..").length;
  const widths = [
    ...columns.map(([field, kind]) => Math.max(widthOf(name, field, kind), roomFor(field))),
    ...results.map((field) => Math.max(field === "deflection" ? 100 : 80, roomFor(field))),
  ];
  const tracks = widths.map((width) => `minmax(${width}px, ${width * 1.6}px)`).join(" ");
  return {
    gridTemplateColumns: `${NUMBER_WIDTH}px ${tracks} ${ACTIONS_WIDTH}px`,
    minWidth: widths.reduce((sum, width) => sum + width, NUMBER_WIDTH + ACTIONS_WIDTH),
  };
}

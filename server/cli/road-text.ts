import { UNIT_MARKS } from "#core/geodesy/units.ts";
import type { LengthUnit } from "#core/geodesy/system.ts";
import { angleText } from "#core/survey/road/audit.ts";
import type { Say } from "#core/survey/road/stake-list.ts";
import { printable } from "./terminal.ts";
import { fixed, table } from "./text-table.ts";

interface Placed {
  label: string;
  north: number;
  east: number;
}

/** Lengths are in `unit`, and azimuths in degrees. */
export interface RoadReport {
  name: string;
  unit: LengthUnit;
  length: number;
  at: (Placed & { offset: number; height: number | null; basis: string; azimuth: number })[];
  located: (Placed & { offset: number })[];
  mainPoints: (Placed & { name: string; elevation: number | null; azimuth: number })[];
  curves: object[];
  findings: object[];
}

/** What was asked for, or with no question the main points. */
export function roadText({ name, unit, length, at, located, mainPoints }: RoadReport, say: Say): string {
  const headed = (keys: string[], rows: string[][]) =>
    rows.length > 0 && table([keys.map((key) => say(`heading.${key}`)), ...rows]);
  const spot = ({ north, east }: Placed) => [fixed(north), fixed(east)];
  return [
    `${printable(name)}: ${fixed(length)} ${UNIT_MARKS[unit]}`,
    headed(
      ["station", "offset", "north", "east", "design", "basis", "azimuth"],
      at.map((each) => [
        each.label,
        fixed(each.offset),
        ...spot(each),
        fixed(each.height),
        say(`basis.${each.basis}`),
        angleText(each.azimuth),
      ]),
    ),
    headed(
      ["north", "east", "station", "offset"],
      located.map((each) => [...spot(each), each.label, fixed(each.offset)]),
    ),
    headed(
      ["point", "station", "north", "east", "design", "azimuth"],
      (at.length + located.length > 0 ? [] : mainPoints).map((each) => [
        printable(each.name),
        each.label,
        ...spot(each),
        fixed(each.elevation),
        angleText(each.azimuth),
      ]),
    ),
  ]
    .filter(Boolean)
    .join("\n\n");
}

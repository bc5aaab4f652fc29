import { fixed, isOnGlobe } from "#core/formats/instruments/fields.ts";
import { isoTime, timeOfWeek, utcOfGps } from "#core/formats/instruments/gps-time.ts";
import type { JobPoint } from "#core/formats/instruments/layers.ts";
import type { Cells } from "#core/formats/instruments/point-log.ts";
import { childOf, childrenOf, type Element, numberOf, textIn } from "#core/formats/vector/xml.ts";
import { EXACT } from "#core/survey/features.ts";

/** A point of the field book, or of the reductions. */
export interface Observed
  extends Required<Pick<JobPoint, "name" | "code" | "cells" | "own">>, Pick<JobPoint, "grid" | "degrees"> {
  id: string;
  line: number;
  isDeleted: boolean;
  isBase: boolean;
  /** It holds a total station's angles. */
  isPolar: boolean;
  /** The last record of its base's name at the time. */
  base?: Observed;
}

/** By SurveyMethod. Newer receivers say RTK where older ones said Fix, and what comes by satellite has no fixed base. */
const SOLUTIONS: [RegExp, string][] = [
  [/Float|xFill|RTX|HP$|XP$/i, "float"],
  [/Fix|RTK/i, "fixed"],
  [/^Code$|Differential|DGPS|WAAS|SBAS|VBS/i, "differential"],
  [/Autonomous/i, "single"],
];

const numberIn = (element: Element | undefined, name: string) => numberOf(textIn(element, name));

/** JobXML counts in metres and decimal degrees, whatever the controller showed. */
function positionIn(element: Element | undefined, names: [string, string, string]): JobPoint["grid"] {
  const [north = NaN, east = NaN, height = NaN] = names.map((name) => numberIn(element, name));
  if (!(Math.abs(north) < 1e9 && Math.abs(east) < 1e9)) return undefined;
  return { north, east, height: Math.abs(height) < 1e9 ? height : NaN, decimals: [EXACT, EXACT, EXACT] };
}

function describe(point: Element): Observed["own"] {
  const attributes = childrenOf(childOf(point, "Features"), "Feature").flatMap((each) => childrenOf(each, "Attribute"));
  const notes = childrenOf(childOf(point, "Notes"), "Note").map(({ text }) => text.trim());
  return [
    ["Method", textIn(point, "SurveyMethod")],
    ["Class", textIn(point, "Classification")],
    ["Description 1", textIn(point, "Description1")],
    ["Description 2", textIn(point, "Description2")],
    ["Design point", textIn(childOf(childOf(point, "Stakeout"), "PointDesign"), "Name")],
    ["Notes", notes.join("; ")],
    ...attributes.map((each): [string, string] => [textIn(each, "Name") || "Attribute", textIn(each, "Value")]),
  ];
}

/** What a PointRecord and a reduced Point have in common. */
export function pointOf(point: Element): Observed {
  const gridIn = (name: string) => positionIn(childOf(point, name), ["North", "East", "Elevation"]);
  const degrees = positionIn(childOf(point, "WGS84"), ["Latitude", "Longitude", "Height"]);
  const method = textIn(point, "SurveyMethod");
  return {
    id: point.attributes.ID ?? textIn(point, "ID"),
    line: point.line,
    name: textIn(point, "Name"),
    code: textIn(point, "Code"),
    grid: gridIn("Grid") ?? gridIn("ComputedGrid"),
    degrees: degrees && isOnGlobe(degrees.north, degrees.east) ? degrees : undefined,
    cells: { solution: SOLUTIONS.find(([word]) => word.test(method))?.[1] },
    own: describe(point),
    isDeleted: textIn(point, "Deleted") === "true" || textIn(point, "Classification").startsWith("Deleted"),
    isBase: textIn(point, "Method") === "FromBase",
    isPolar: childOf(point, "Circle") !== undefined,
  };
}

/** Follows the field book, whose points refer to the antenna, target and base records before them. */
export class FieldBook {
  readonly points: Observed[] = [];
  private readonly heights = new Map<string | undefined, string>();
  private readonly latest = new Map<string, Observed>();
  private hoursToUtc = NaN;

  add(record: Element): void {
    const { name, attributes } = record;
    if (name === "TimeZoneRecord") this.hoursToUtc = numberIn(record, "HoursToUTC");
    if (name === "AntennaRecord") this.heights.set(attributes.ID, fixed(numberIn(record, "MeasuredHeight"), 4));
    if (name === "TargetRecord") this.heights.set(attributes.ID, fixed(numberIn(record, "TargetHeight"), 4));
    if (name !== "PointRecord") return;
    const point = pointOf(record);
    if (point.cells.solution || point.isPolar) Object.assign(point.cells, this.cellsOf(record));
    point.base = this.latest.get(point.cells.base ?? "");
    this.points.push(point);
    if (point.name && !point.isDeleted) this.latest.set(point.name, point);
  }

  private cellsOf(record: Element): Cells {
    const [precision, control] = [childOf(record, "Precision"), childOf(record, "QualityControl1")];
    const start = childOf(control, "StartTime");
    const byReceiver = utcOfGps(timeOfWeek(numberIn(start, "GPSWeek"), numberIn(start, "Seconds")));
    const byController = Date.parse(`${record.attributes.TimeStamp}Z`) + this.hoursToUtc * 3_600_000;
    return {
      time: isoTime(byReceiver) || isoTime(byController),
      hrms: fixed(numberIn(precision, "Horizontal"), 4),
      vrms: fixed(numberIn(precision, "Vertical"), 4),
      pdop: fixed(numberIn(control, "PDOP"), 2),
      hdop: fixed(numberIn(control, "HDOP"), 2),
      satellites: fixed(numberIn(control, "NumberOfSatellites"), 0),
      antenna: this.heights.get(textIn(record, "AntennaID")),
      target: this.heights.get(textIn(record, "TargetID")),
      base: textIn(record, "RTK_Base"),
    };
  }
}

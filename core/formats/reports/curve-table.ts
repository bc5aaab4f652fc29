import { UNIT_MARKS } from "#core/geodesy/units.ts";
import { angleText } from "#core/survey/road/audit.ts";
import { curvesOf } from "#core/survey/road/curves.ts";
import type { Design } from "#core/survey/road/design.ts";
import { degreesOf, poseAlong } from "#core/survey/road/element.ts";
import { extentOf, mainPointsOf, pointName } from "#core/survey/road/main-points.ts";
import type { Say } from "#core/survey/road/stake-list.ts";
import type { StationDigits } from "#core/survey/road/stations.ts";

const LENGTHS = ["radius", "spiralIn", "spiralOut", "tangentIn", "tangentOut", "curveLength", "external"] as const;
const OUTER_RADII = ["startRadius", "endRadius"] as const;
const POINTS = ["TS", "SC", "MC", "CS", "ST"] as const;

/** The road's start, every bend and kink, and its end. It reads back as a table of points of intersection. */
export function curveTable(
  design: Design,
  say: Say,
  digits: StationDigits = {},
  unitMark = UNIT_MARKS[design.unit],
): { fields: string[]; data: string[][]; alongs: number[] } {
  const { chainage, elements, bends, road } = design;
  const curves = curvesOf(design);
  const lengths = [...LENGTHS, ...OUTER_RADII.filter((key) => curves.some((curve) => curve[key]))];
  const fixed = (value: number | undefined) => value?.toFixed(3) ?? "";
  const stationAt = (along: number) => chainage.textAt(along, { places: 3, ...digits });
  const plain = mainPointsOf(design).flatMap(({ kind, name, along }) => {
    if (kind !== "BP" && kind !== "PI" && kind !== "EP") return [];
    const { north, east, azimuth } = poseAlong(elements, Math.max(along - 1e-7, 0));
    const behind = bends.findLast((bend) => extentOf(bend)[1] <= along + 1e-6);
    const straight = kind === "EP" ? fixed(along - (behind ? extentOf(behind)[1] : 0)) : "";
    const blanks = Array<string>(1 + lengths.length + POINTS.length).fill("");
    const cells = [
      name,
      fixed(north),
      fixed(east),
      stationAt(along),
      ...blanks,
      straight,
      angleText(degreesOf(azimuth)),
    ];
    return { along, cells };
  });
  const bent = curves.map((curve) => {
    const { name, corner, deflection, TS } = curve;
    const sizes = { ...curve, ...corner, curveLength: curve.length };
    const station = corner && { value: chainage.stationAt(TS).value + corner.tangentIn };
    const cells = [
      name,
      fixed(corner?.north),
      fixed(corner?.east),
      station ? chainage.write(station, { places: 3, ...digits }) : "",
      `${angleText(deflection)} ${say(deflection < 0 ? "word.left" : "word.right")}`,
      ...lengths.map((key) => fixed(sizes[key])),
      ...POINTS.map((key) => stationAt(curve[key])),
      fixed(Math.max(curve.straightBefore, 0)),
      angleText(curve.azimuth),
    ];
    return { along: TS, cells };
  });
  const inUnit = (key: string) => `${say(`heading.${key}`)} (${unitMark})`;
  const fields = [
    say("heading.corner"),
    ...["north", "east"].map(inUnit),
    ...["station", "deflection"].map((key) => say(`heading.${key}`)),
    ...lengths.map(inUnit),
    ...POINTS.map((kind) => pointName(kind, road.lettering.pointNames)),
    inUnit("straightBefore"),
    say("heading.azimuthIn"),
  ];
  const rows = [...plain, ...bent].sort((a, b) => a.along - b.along);
  return { fields, data: rows.map(({ cells }) => cells), alongs: rows.map(({ along }) => along) };
}

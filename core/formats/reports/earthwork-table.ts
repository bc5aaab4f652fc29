import { UNIT_MARKS } from "#core/geodesy/units.ts";
import { typedAs } from "#core/survey/drawing/typed-form.ts";
import { computedVertex } from "#core/survey/drawing/space.ts";
import type { Feature } from "#core/survey/features.ts";
import type { Design } from "#core/survey/road/design.ts";
import type { EarthworkRow } from "#core/survey/road/earthwork.ts";
import { SIDES } from "#core/survey/road/sections.ts";
import type { Say } from "#core/survey/road/stake-list.ts";
import { volumeUnitOf } from "./volume-report.ts";

const fixed = (value: number | undefined, places = 3) =>
  value === undefined || Number.isNaN(value) ? "" : value.toFixed(places);

/** Each station's end areas, its volumes since the one before, the running balance, and its two slope stakes. */
export function earthworkTable(
  { chainage, unit }: Design,
  rows: EarthworkRow[],
  depth: number,
  say: Say,
): { fields: string[]; data: string[][] } {
  const [{ mark, factor }, length] = [volumeUnitOf(unit), UNIT_MARKS[unit]];
  const headed = (key: string, own: string) => `${say(`heading.${key}`)} (${own})`;
  const STAKE = ["offset", "north", "east", "height"] as const;
  const fields = [
    say("heading.station"),
    ...["cutArea", "fillArea"].map((key) => headed(key, `${length}²`)),
    ...["cut", "fill", "balance"].map((key) => headed(key, mark)),
    ...SIDES.flatMap((side) => STAKE.map((key) => headed(key, `${say(`word.${side}`)}, ${length}`))),
    headed("depth", length),
  ];
  let balance = 0;
  const data = rows.map(({ station, cutArea, fillArea, cut, fill, stakes }) => [
    chainage.write(station, { places: 3, decimalPoint: true }),
    ...[cutArea, fillArea].map((area) => fixed(area)),
    ...[cut, fill, (balance += cut - fill || 0)].map((volume) => fixed(volume * factor, 2)),
    ...SIDES.flatMap((side) => STAKE.map((key) => fixed(stakes[side]?.[key]))),
    fixed(depth),
  ]);
  return { fields, data };
}

/** Named as any stake is, and coded CUT or FILL. */
export function slopeStakes({ chainage, road: { system } }: Design, rows: EarthworkRow[]): Feature[] {
  const stakes = rows.flatMap(({ station, stakes: own }) =>
    SIDES.flatMap((side) => (own[side] ? { ...own[side], station, side } : [])),
  );
  return stakes.map(({ station, side, offset, kind, height, ...spot }, at) => ({
    id: at + 1,
    shape: "point",
    name: `${chainage.write(station, { places: 3, trimmed: true, decimalPoint: true })}${side === "left" ? "L" : "R"}${typedAs(Math.abs(offset), 3)}`,
    code: kind.toUpperCase(),
    attributes: {},
    vertices: [computedVertex({ system, geographic: false }, spot, height)],
  }));
}

import { withUnit } from "#core/geodesy/definition.ts";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import { type CoordinateSystem, LENGTH_UNITS } from "#core/geodesy/system.ts";
import type { Fix } from "#core/survey/import-review.ts";
import type { ReadSettings } from "#core/survey/read-settings.ts";
import { quantile, thinned } from "#core/survey/strays.ts";
import { isClearlyCloser, type Landing } from "./landing.ts";
import type { Trials } from "./trials.ts";

/** The reading in force, and the same with north and east exchanged. */
export interface Orders {
  current: ReadSettings | undefined;
  exchanged: ReadSettings | undefined;
}

type Candidate = [change: string, system: CoordinateSystem, alternative: ReadSettings | undefined];

export function fixOf({ reading }: Trials, [code, system, alternative]: Candidate): Fix {
  return {
    note: { code, level: "info", params: { system: system.name } },
    settings: { ...reading.settings, ...alternative },
    system,
  };
}

/** The readings that land well where this one did not. Two changes at once are tried only if no single one helps. */
export async function fixesFor(
  trials: Trials,
  system: CoordinateSystem,
  landing: Landing,
  orders: Orders,
): Promise<Fix[]> {
  const { packed, degrees } = trials.reading.alternatives;
  const single: Candidate[] = orders.exchanged ? [["fixSwap", system, orders.exchanged]] : [];
  const otherGrids: Candidate[] = [];
  if (system.kind === "projected") {
    const { zonePrefixTwins } = await import("#core/geodesy/catalogue.ts");
    for (const twin of zonePrefixTwins(system)) otherGrids.push(["fixZone", twin, orders.current]);
    for (const unit of LENGTH_UNITS.filter((other) => other !== system.unit))
      otherGrids.push(["fixUnit", withUnit(system, unit), orders.current]);
  }
  if (packed) single.push(["fixPacked", system, { ...orders.current, ...packed }]);
  // Any small numbers land somewhere as degrees, so only the project can vouch for that reading.
  if (degrees && trials.hasSites) single.push(["fixDegrees", WGS84, degrees]);
  const double = orders.exchanged
    ? otherGrids.map(([, grid]): Candidate => ["fixSwapAndSystem", grid, orders.exchanged])
    : [];

  for (const candidates of [[...single, ...otherGrids], double]) {
    const fixes: Fix[] = [];
    for (const [change, other, alternative] of candidates) {
      const result = await trials.landing(other, alternative);
      // dd.mmss moves a point by 45 km at most, so merely landing well proves nothing for it.
      const helps = landing.verdict === "well" ? isClearlyCloser(result, landing) : result.verdict === "well";
      const code = `${change}${trials.hasSites ? "ToProject" : "ToArea"}`;
      if (helps) fixes.push(fixOf(trials, [code, other, alternative]));
    }
    if (fixes.length > 0) return fixes;
  }
  return [];
}

/** What the numbers themselves hint at, for a grid file that has no system or fits none of the above. */
export async function suggestionsFor(trials: Trials, orders: Orders): Promise<Fix[]> {
  const fixes: Fix[] = [];
  for (const order of new Set([orders.current, orders.exchanged])) {
    const codes = zoneCodes(quantile(thinned((await trials.preview(order)).table).east, 0.5));
    if (codes.length === 0) continue;
    const { systemByCode } = await import("#core/geodesy/catalogue.ts");
    for (const system of codes.flatMap((code) => systemByCode(code) ?? [])) {
      const code = order === orders.current ? "suggestZone" : "suggestSwapAndZone";
      if ((await trials.landing(system, order)).verdict === "well") fixes.push(fixOf(trials, [code, system, order]));
    }
  }
  const { degrees } = trials.reading.alternatives;
  if (degrees) {
    const { table } = await trials.preview(degrees);
    // No tape or total station reads to a hundredth of a millimetre.
    const isFine = table.decimals.some((places, at) => at % 3 < 2 && places >= 5);
    if (isFine) fixes.push(fixOf(trials, ["suggestDegrees", WGS84, degrees]));
  }
  return fixes;
}

/** The EPSG codes of the CGCS2000 and Pulkovo 1942 zones whose number an eight-digit easting starts with. */
function zoneCodes(easting: number): number[] {
  const zone = Math.floor(easting / 1e6);
  const series = [
    { first: 25, last: 45, base: 4488 },
    { first: 13, last: 23, base: 4478 },
    { first: 10, last: 32, base: 28_400 },
  ];
  return series.filter(({ first, last }) => zone >= first && zone <= last).map(({ base }) => base + zone);
}

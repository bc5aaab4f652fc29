import { sameEllipsoid, WGS84_ELLIPSOID } from "#core/geodesy/ellipsoids.ts";
import { RADIANS_PER_ARC_SECOND, withRotationsReversed } from "#core/geodesy/helmert.ts";
import { areaWidth, WGS84 } from "#core/geodesy/known-systems.ts";
import type { Area, DatumShift } from "#core/geodesy/system.ts";
import type { EpsgDatum, EpsgHelmert, Extent } from "./epsg-database.ts";

export interface ShiftChoice {
  shift: DatumShift;
  /** The EPSG operation that a Helmert shift stands for. */
  operation: { code: number; reversed: boolean } | null;
}

interface Candidate {
  helmert: EpsgHelmert;
  reversed: boolean;
  direct: boolean;
}

const POSITION_VECTOR_METHODS = [9603, 9606, 1063];
const COORDINATE_FRAME_METHODS = [9607, 9636];

/** Metres of translation up to which a datum on a modern ellipsoid counts as WGS 84. */
const EQUAL_WITHIN = 5;

/** Shares of a system's area that a shift must cover: well, and at the least. */
const GOOD_COVER = 0.8;
const LEAST_COVER = 0.4;

/** The continental means for NAD27 and ED50, whose areas reach too far out to sea for any shift to cover. */
const CUSTOMARY = [1173, 1133];

/** As `+towgs84` takes them. A Molodensky-Badekas pivot folds exactly into the translation. */
function valuesOf({ helmert, reversed }: Candidate): number[] {
  const { method, translation, rotation, scale, pivot } = helmert;
  const stated = [...translation, ...rotation];
  const [, , , rx = 0, ry = 0, rz = 0] = COORDINATE_FRAME_METHODS.includes(method)
    ? withRotationsReversed(stated)
    : stated;
  const turn = ([x = 0, y = 0, z = 0]: number[], sign: number) =>
    [x + sign * (ry * z - rz * y), y + sign * (rz * x - rx * z), z + sign * (rx * y - ry * x)].map(
      (value) => value * (1 + scale) ** sign,
    );
  const forward = turn(pivot, 1).map((turned, i) => translation[i]! + pivot[i]! - turned);
  const sign = reversed ? -1 : 1;
  const values = [
    ...(reversed ? turn(forward, -1) : forward),
    ...[rx, ry, rz].map((angle) => angle / RADIANS_PER_ARC_SECOND),
    scale * 1e6,
  ].map((value, i) => Number((sign * value).toFixed(i < 3 ? 5 : 7)) + 0);
  return values.slice(3).some(Boolean) ? values : values.slice(0, 3);
}

function coveredShare(area: Area, cover: Area): number {
  const overlap = (from: number, length: number, otherFrom: number, otherLength: number) =>
    Math.max(0, Math.min(from + length, otherFrom + otherLength) - Math.max(from, otherFrom)) / length;
  const across = [-360, 0, 360].map((turn) => overlap(area[0], areaWidth(area), cover[0] + turn, areaWidth(cover)));
  return (
    across.reduce((sum, share) => sum + share) * overlap(area[1], area[3] - area[1], cover[1], cover[3] - cover[1])
  );
}

/** Bounding boxes overlap across borders: Canada's covers Minnesota. The descriptions name the countries. */
function shareCountry(one: Extent, other: Extent): boolean {
  const countries = ({ description }: Extent) =>
    description.split("; ").map((part) => part.split(/ - | \(|[,.:]| onshore| offshore| and /)[0]!);
  const names = (a: Extent, b: Extent) =>
    countries(a).some((country) => /^[A-Z]/.test(country) && b.description.includes(country));
  return names(one, other) || names(other, one);
}

export function createShiftChooser(datums: EpsgDatum[], allHelmerts: EpsgHelmert[]) {
  const methods = [...POSITION_VECTOR_METHODS, ...COORDINATE_FRAME_METHODS];
  const helmerts = allHelmerts.filter(({ method }) => methods.includes(method));
  const wgs84 = datums.find(({ name }) => name === WGS84.datum.name)!;
  const candidatesOf = (datum: EpsgDatum, isHub: (other: EpsgDatum) => boolean): Candidate[] =>
    helmerts.flatMap((helmert) => {
      const reversed = helmert.target === datum;
      const other = reversed ? helmert.source : helmert.target;
      return (reversed || helmert.source === datum) && isHub(other)
        ? { helmert, reversed, direct: other === wgs84 }
        : [];
    });

  const length = (candidate: Candidate) => Math.hypot(...valuesOf(candidate).slice(0, 3));
  const allFar = (some: Candidate[]) => some.length > 0 && some.every((candidate) => length(candidate) > EQUAL_WITHIN);
  const direct = (datum: EpsgDatum) => candidatesOf(datum, (other) => other === wgs84);
  // A modern ellipsoid is not enough: Greece and Israel each put GRS 80 some hundred metres off centre.
  const modern = datums.filter(
    (datum) => sameEllipsoid(datum.ellipsoid, WGS84_ELLIPSOID, 1.1) && !allFar(direct(datum)),
  );
  const equalAccuracies = new Map<EpsgDatum, number | null>([[wgs84, 0]]);
  for (const datum of modern.filter((other) => other !== wgs84)) {
    const derivations = candidatesOf(datum, (other) => modern.includes(other)).filter(({ reversed }) => reversed);
    if (direct(datum).length === 0 && allFar(derivations)) continue;
    equalAccuracies.set(datum, direct(datum).find((candidate) => length(candidate) === 0)?.helmert.accuracy ?? null);
  }
  const isHub = (datum: EpsgDatum) => equalAccuracies.has(datum) && sameEllipsoid(datum.ellipsoid, WGS84_ELLIPSOID);
  const candidates = new Map(datums.map((datum) => [datum, candidatesOf(datum, isHub)]));

  return (datum: EpsgDatum, extent: Extent): ShiftChoice => {
    const accuracy = equalAccuracies.get(datum);
    if (accuracy !== undefined) return { shift: { kind: "equal", accuracy }, operation: null };

    const ranked = candidates.get(datum)!.flatMap((candidate) => {
      const { helmert } = candidate;
      const cover = coveredShare(extent.area, helmert.extent.area);
      if (cover < LEAST_COVER && !(extent.name === datum.extent.name && CUSTOMARY.includes(helmert.code))) return [];
      const rank = [
        cover >= GOOD_COVER ? 0 : 1,
        cover >= GOOD_COVER ? 0 : -Math.round(cover * 5),
        shareCountry(extent, helmert.extent) ? 0 : 1,
        helmert.superseded,
        candidate.direct ? 0 : 1,
        helmert.accuracy ?? 999,
        -cover,
        -Number(/\((\d+)\)$/.exec(helmert.name)?.[1] ?? 0),
      ];
      return { ...candidate, rank };
    });
    const [best] = ranked.sort((a, b) => a.rank.map((value, i) => value - b.rank[i]!).find(Boolean) ?? 0);
    if (!best) return { shift: { kind: "unknown" }, operation: null };
    const { code } = best.helmert;
    const name = `${best.helmert.name}, EPSG:${code}, ${best.helmert.extent.name}`;
    return {
      shift: {
        kind: "helmert",
        values: valuesOf(best),
        accuracy: best.helmert.accuracy,
        name,
      },
      operation: { code, reversed: best.reversed },
    };
  };
}

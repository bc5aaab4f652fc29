import { childOf, type Element, numberOf, textIn } from "#core/formats/vector/xml.ts";
import type { HeightPolynomial, PlaneSimilarity } from "#core/geodesy/calibration/calibration.ts";
import { Refusal } from "#core/geodesy/refusal.ts";

const unsupported = (part: string) => new Refusal("jobSystemUnsupported", { part: part.slice(0, 80) });

function numberIn(element: Element | undefined, name: string): number {
  const value = numberOf(textIn(element, name));
  if (!Number.isFinite(value)) throw new Refusal("systemMissingParameter", { parameter: name });
  return value;
}

const ORIGIN = { lat_0: "CentralLatitude", lon_0: "CentralLongitude", x_0: "FalseEasting", y_0: "FalseNorthing" };
const PROJECTIONS = new Map<string, [method: string, terms: Record<string, string>]>([
  ["TransverseMercator", ["tmerc", { k: "Scale" }]],
  ["Lambert1Parallel", ["lcc", { lat_1: "CentralLatitude", k: "Scale" }]],
  ["Lambert2Parallel", ["lcc", { lat_1: "Parallel1", lat_2: "Parallel2" }]],
]);

/** The projection and ellipsoid of a CoordinateSystem element, as a PROJ string. */
export function projectionIn(system: Element): string {
  const [projection, ellipsoid] = [childOf(system, "Projection"), childOf(system, "Ellipsoid")];
  const [method, own] = PROJECTIONS.get(textIn(projection, "Type")) ?? [];
  if (!method) throw unsupported(textIn(projection, "Type") || "Projection");
  const others = [
    textIn(projection, "ShiftGridFileName"),
    textIn(projection, "GridOrientation").replace("IncreasingNorthEast", ""),
    textIn(childOf(system, "LocalSite"), "Type").replace(/^Grid$/, ""),
  ].find(Boolean);
  if (others) throw unsupported(others);
  const terms = Object.entries({ ...ORIGIN, ...own }).map(([term, name]) => `+${term}=${numberIn(projection, name)}`);
  return `+proj=${method} ${terms.join(" ")} +a=${numberIn(ellipsoid, "EarthRadius")} +rf=${1 / numberIn(ellipsoid, "Flattening")}`;
}

/** What the datum may be as `+towgs84`. The file does not say which way its rotations turn, so its points must. */
export function shiftsIn(system: Element): number[][] {
  const datum = childOf(system, "Datum");
  const type = textIn(datum, "Type");
  if (type === "" || type === "NoDatum") return [[0, 0, 0]];
  if (type !== "ThreeParameter" && type !== "SevenParameter") throw unsupported(type);
  const axes = (name: string) => ["X", "Y", "Z"].map((axis) => numberIn(datum, name + axis));
  const isSeven = type === "SevenParameter";
  const [moves, turns] = [axes("Translation"), isSeven ? axes("Rotation") : [0, 0, 0]];
  const ppm = isSeven ? (numberIn(datum, "Scale") - 1) * 1e6 : 0;
  if ([...moves, ...turns, ppm].every((value) => value === 0)) return [[0, 0, 0]];
  return [1, -1].flatMap((way) =>
    [3600, -3600].map((seconds) =>
      [...moves, ...turns.map((turn) => turn * seconds), ppm].map((value) => Number((way * value).toFixed(9))),
    ),
  );
}

const originIn = (element: Element | undefined) => ({
  north: numberIn(element, "OriginNorth"),
  east: numberIn(element, "OriginEast"),
});

export function planeIn(system: Element): PlaneSimilarity | undefined {
  const fit = childOf(system, "HorizontalAdjustment");
  const type = textIn(fit, "Type");
  if (type === "" || type === "NoAdjustment") return undefined;
  if (type !== "PlaneAdjustment") throw unsupported(type);
  const scale = numberIn(fit, "ScaleFactor");
  if (!(scale > 0.1 && scale < 10)) throw new Refusal("calibrationScaleAbsurd", { scale: String(scale) });
  const shift = { north: numberIn(fit, "TranslationNorth"), east: numberIn(fit, "TranslationEast") };
  return { origin: originIn(fit), shift, rotation: numberIn(fit, "Rotation"), scale };
}

/** A plane that lies over a geoid is of no use without it, and the job only names its geoid. */
export function heightsIn(system: Element): { plane?: HeightPolynomial; geoid?: string } {
  const fit = childOf(system, "VerticalAdjustment");
  const type = textIn(fit, "Type");
  if (type.includes("Geoid")) return { geoid: textIn(fit, "GeoidName").slice(0, 80) || type };
  if (type !== "InclinedPlane") return {};
  const terms = ["ConstantAdjustment", "SlopeNorthPerUnit", "SlopeEastPerUnit"];
  return { plane: { origin: originIn(fit), coefficients: terms.map((name) => numberIn(fit, name)) } };
}

export const isCalibrated = (system: Element): boolean =>
  ["HorizontalAdjustment", "VerticalAdjustment"].some((name) =>
    textIn(childOf(system, name), "Type").includes("Plane"),
  );

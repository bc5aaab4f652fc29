import { type Definition, systemOfDefinition } from "./catalogue-match.ts";
import { heightDatumName, type HeightSystem, withHeights } from "./compound.ts";
import { checkShiftValues, RADIANS_PER_ARC_SECOND, withRotationsReversed } from "./helmert.ts";
import { localGrid } from "./known-systems.ts";
import { nameKey } from "./name-key.ts";
import { definitionOfTerms } from "./proj-definition.ts";
import { splitTerms } from "./proj-string.ts";
import { completeProjection, type Projection } from "./projection.ts";
import { Refusal } from "./refusal.ts";
import type { CoordinateSystem, LengthUnit } from "./system.ts";
import { METRES_PER_UNIT, RADIANS_PER_DEGREE, unitOfLength } from "./units.ts";
import { degreesIn, projectionOfWkt } from "./wkt-projection.ts";
import { childOf, childrenOf, epsgCodeOf, nameOf, parseWkt, requiredChild, unitFactorOf } from "./wkt-tree.ts";
import type { WktNode } from "./wkt-tree.ts";

const PROJECTED = ["PROJCS", "PROJCRS", "PROJECTEDCRS"];
const GEOGRAPHIC = ["GEOGCS", "GEOGCRS", "GEOGRAPHICCRS", "GEODCRS", "GEODETICCRS"];
const LOCAL = ["LOCAL_CS", "ENGCRS", "ENGINEERINGCRS"];
const VERTICAL = ["VERT_CS", "VERTCS", "VERTCRS", "VERTICALCRS"];
const COMPOUND = ["COMPD_CS", "COMPOUNDCRS"];

/** WKT 1 and short WKT 2 put the unit on the system, and full WKT 2 on each axis. */
function unitHolder(node: WktNode, axis = 0): WktNode | undefined {
  return [childrenOf(node, "AXIS")[axis], node].find((holder) => unitFactorOf(holder) !== undefined);
}

function lengthUnitOf(node: WktNode, axis = 0): LengthUnit {
  const stated = requiredChild(unitHolder(node, axis) ?? node, "UNIT", "LENGTHUNIT");
  const unit = unitOfLength(stated.numbers[0] ?? NaN);
  if (!unit) throw new Refusal("systemUnsupportedUnit", { unit: nameOf(stated).slice(0, 60) });
  return unit;
}

function directionsOf(node: WktNode): string[] {
  return childrenOf(node, "AXIS").map(({ texts }) => texts[1]?.toLowerCase() ?? "");
}

function primeMeridianOf(base: WktNode, angleUnit: number): number {
  const meridian = childOf(base, "PRIMEM", "PRIMEMERIDIAN");
  if (!meridian) return 0;
  const value = meridian.numbers[0] ?? NaN;
  const ownUnit = unitFactorOf(meridian);
  // In a system on grads, most programs still give the meridian in degrees. The rest have Paris at 2.597.
  const inDegrees = ownUnit === undefined && degreesIn(angleUnit) === 0.9 && Math.abs(value - 2.597) > 0.001;
  return inDegrees ? value : value * degreesIn(ownUnit ?? angleUnit);
}

function definitionOfWkt(node: WktNode): Definition {
  const projected = PROJECTED.includes(node.keyword);
  const base = projected ? requiredChild(node, "GEOGCS", "BASEGEOGCRS", "BASEGEODCRS") : node;
  const datum = requiredChild(base, "DATUM", "ENSEMBLE", "GEODETICDATUM", "TRF");
  const figure = requiredChild(datum, "SPHEROID", "ELLIPSOID");
  const [a = NaN, inverseFlattening = NaN] = figure.numbers;
  const grid = childOf(datum, "EXTENSION");
  if (grid) throw new Refusal("systemNeedsGrid", { grid: (grid.texts[1] ?? "").slice(0, 100) });

  const angle = unitFactorOf(unitHolder(base)) ?? RADIANS_PER_DEGREE;
  const directions = directionsOf(node).slice(0, 2);
  // Around a pole both axes point north, or both south.
  const polar = directions[0] === directions[1];
  const frame: Projection = {
    method: "longlat",
    parameters: {},
    flags: [],
    ellipsoid: { a: a * (unitFactorOf(figure) ?? 1), inverseFlattening },
    primeMeridian: primeMeridianOf(base, angle),
    westward: !polar && directions.includes("west"),
    southward: !polar && directions.includes("south"),
  };
  const shift = childOf(datum, "TOWGS84");
  const identity = {
    name: /^(unknown|unnamed|)$/i.test(nameOf(node)) ? null : nameOf(node),
    code: epsgCodeOf(node),
    datumNames: [nameOf(datum), nameOf(base)],
    shift: shift ? checkShiftValues(shift.texts.length > 0 ? [NaN] : shift.numbers) : null,
  };

  if (!projected) {
    const geocentric = nameOf(childOf(node, "CS")).toLowerCase() === "cartesian";
    if (geocentric || childOf(node, "DERIVINGCONVERSION")) throw new Refusal("systemNotHorizontal");
    if (degreesIn(angle) !== 1) {
      const unit = nameOf(childOf(unitHolder(node), "UNIT", "ANGLEUNIT"));
      throw new Refusal("systemUnsupportedUnit", { unit: unit.slice(0, 60) });
    }
    if (frame.westward || frame.southward) throw new Refusal("systemUnsupportedParameter", { parameter: "AXIS" });
    return { ...identity, projection: completeProjection(frame), unit: "metre" };
  }
  // GDAL adds a PROJ string where WKT 1 alone would mislead, as it does for Web Mercator.
  const extension = childrenOf(node, "EXTENSION").find((child) => nameOf(child) === "PROJ4");
  if (extension) {
    const exact = definitionOfTerms(splitTerms(extension.texts[1] ?? ""));
    return { ...exact, ...identity, shift: exact.shift ?? identity.shift };
  }
  const unit = lengthUnitOf(node);
  const projection = projectionOfWkt(node, frame, { angle, length: METRES_PER_UNIT[unit] });
  return { ...identity, unit, projection, axesUnstated: directions.length === 0 };
}

/** The shift of a BOUNDCRS, which is WKT 2's TOWGS84. */
function boundShiftOf(bound: WktNode): number[] {
  const transformation = requiredChild(bound, "ABRIDGEDTRANSFORMATION");
  const grid = childOf(transformation, "PARAMETERFILE");
  if (grid) throw new Refusal("systemNeedsGrid", { grid: (grid.texts[1] ?? "").slice(0, 100) });
  const method = nameOf(requiredChild(transformation, "METHOD"));
  const toWgs84 = /^wgs(19)?84/.test(nameKey(nameOf(requiredChild(bound, "TARGETCRS").children[0])));
  if (!toWgs84 || !/^(geocentric translation|position vector|coordinate frame rotation \()/i.test(method)) {
    throw new Refusal("systemUnsupportedMethod", { method: method.slice(0, 60) });
  }
  const parameters = childrenOf(transformation, "PARAMETER");
  const names = ["translation", "rotation"].flatMap((kind) => ["x", "y", "z"].map((axis) => `${axis}axis${kind}`));
  const values = [...names, "scaledifference"].slice(0, parameters.length).map((name, i) => {
    const parameter = parameters.find((node) => nameKey(nameOf(node)) === name);
    const value = parameter?.numbers[0] ?? NaN;
    const factor = unitFactorOf(parameter);
    // With no unit stated, the scale is a ratio and not a difference.
    if (factor === undefined) return i === 6 ? (value - 1) * 1e6 : value;
    return (value * factor) / (i < 3 ? 1 : i < 6 ? RADIANS_PER_ARC_SECOND : 1e-6);
  });
  const rounded = checkShiftValues(values.map((value) => Number(value.toFixed(8))));
  return /^coordinate frame/i.test(method) ? withRotationsReversed(rounded) : rounded;
}

function horizontalSystemOf(node: WktNode, shift?: number[]): CoordinateSystem {
  if (LOCAL.includes(node.keyword)) return localGrid(nameOf(node).slice(0, 255) || node.keyword, lengthUnitOf(node));
  if (![...PROJECTED, ...GEOGRAPHIC].includes(node.keyword)) throw new Refusal("systemNotHorizontal");
  const definition = definitionOfWkt(node);
  const system = systemOfDefinition({ ...definition, shift: shift ?? definition.shift });
  if (childrenOf(node, "AXIS").length < 3 || node.keyword === "GEOGCS") return system;
  return withEllipsoidalHeights(system, lengthUnitOf(node, 2));
}

function withEllipsoidalHeights(system: CoordinateSystem, unit: LengthUnit): CoordinateSystem {
  return withHeights(system, { datum: null, unit }, "ellipsoidal");
}

function withVertical(system: CoordinateSystem, stated: WktNode): CoordinateSystem {
  // A geoid model bound to the heights would only matter to a change of height datum.
  const node = stated.keyword === "BOUNDCRS" ? requiredChild(stated, "SOURCECRS").children[0] : stated;
  if (!node || !VERTICAL.includes(node.keyword)) throw new Refusal("systemNotHorizontal");
  const parameter = (name: string) =>
    childrenOf(node, "PARAMETER").find((p) => nameKey(nameOf(p)) === name)?.numbers[0];
  if (directionsOf(node).includes("down") || parameter("direction") === -1) throw new Refusal("systemDepths");
  if (parameter("verticalshift")) throw new Refusal("systemUnsupportedParameter", { parameter: "Vertical_Shift" });

  const datum = childOf(node, "VERT_DATUM", "VDATUM", "VERTICALDATUM", "VRF", "ENSEMBLE");
  const unit = lengthUnitOf(node);
  // Esri names a geodetic datum for ellipsoidal heights, and WKT 1 gives them type 2002.
  if (childOf(node, "DATUM") || datum?.numbers[0] === 2002) return withEllipsoidalHeights(system, unit);
  const name = nameOf(datum).slice(0, 255);
  const heights: HeightSystem = { unit, datum: /^(unknown|)$/i.test(name) ? null : heightDatumName(name) };
  return withHeights(system, heights);
}

function systemOfNodes([first, ...rest]: WktNode[], shift?: number[]): CoordinateSystem {
  if (!first) throw new Refusal("systemUnreadable");
  const vertical = rest[0] ?? childOf(first, "VERTCS");
  if (rest.length > 1) throw new Refusal("systemNotHorizontal");
  let system: CoordinateSystem;
  if (first.keyword === "BOUNDCRS") {
    system = systemOfNodes(requiredChild(first, "SOURCECRS").children, boundShiftOf(first));
  } else if (COMPOUND.includes(first.keyword)) {
    const isPart = ({ keyword }: WktNode) => /(CS|CRS)$/.test(keyword);
    system = systemOfNodes(first.children.filter(isPart), shift);
  } else system = horizontalSystemOf(first, shift);
  return vertical ? withVertical(system, vertical) : system;
}

/** Reads WKT 1 in GDAL's and Esri's dialects, and WKT 2. */
export function systemOfWkt(text: string): CoordinateSystem {
  return systemOfNodes(parseWkt(text));
}

import { RADIANS_PER_DEGREE } from "#core/geodesy/units.ts";
import type { Spot } from "#core/survey/arcs.ts";
import { angleText, type Audit, type RowCheck } from "./audit.ts";
import { azimuthTo, beside, distanceTo, type Element, endOf, type Pose, wrapped } from "./element.ts";
import { type Layout, MOST_TURN, SHORTEST } from "./plan.ts";
import { filledRows, type Row } from "./road.ts";

type Check = RowCheck<"intersections">;

interface Corner extends Spot {
  check: Check;
  name: string;
}

interface Fillet {
  tangentIn: number;
  tangentOut: number;
  /** Each as its length and the curvatures at its ends. */
  parts: [length: number, from: number, to: number][];
}

const SHARP: Fillet = { tangentIn: 0, tangentOut: 0, parts: [] };

/** How far a spiral sets its arc back from the tangent (p), and how far along the tangent the arc's centre lies (q). */
function shiftsOf(length: number, radius: number, curvature: number): { p: number; q: number } {
  if (length === 0) return { p: 0, q: 0 };
  const spiral = { north: 0, east: 0, azimuth: 0, along: 0, length, curvature, endCurvature: 1 / radius, row: 0 };
  const centre = beside(endOf(spiral), radius);
  return { p: centre.east - radius, q: centre.north };
}

function filletOf(check: Check, deflection: number, shortestLeg: number, audit: Audit): Fillet {
  // Some programs give a left curve's radius a minus sign. The points decide the hand.
  const radius = Math.abs(check.number("radius", 0));
  const [spiralIn, spiralOut] = [check.unsigned("spiralIn", 0), check.unsigned("spiralOut", 0)];
  const angle = Math.abs(deflection);
  if (!check.isSound) return SHARP;
  if (radius === 0) {
    const degrees = angle / RADIANS_PER_DEGREE;
    if (spiralIn + spiralOut > 0) check.report("error", "spiralNeedsRadius", "radius");
    else if (angle * shortestLeg > audit.tolerance)
      check.report("warning", "kink", "radius", degrees, { size: angleText(degrees) });
    return SHARP;
  }
  const [start, end] = (["startRadius", "endRadius"] as const).map((field) => {
    const outer = Math.abs(check.number(field, 0));
    if (outer > 0 && outer <= radius) check.report("error", "outerRadiusTooSmall", field);
    return outer && 1 / outer;
  }) as [number, number];
  const arc = radius * angle - (spiralIn * (1 + radius * start) + spiralOut * (1 + radius * end)) / 2;
  if (angle > Math.PI - 1e-6) check.report("error", "doublesBack", "north");
  else if (arc < -audit.harmlessOverlap || (spiralIn + spiralOut) / radius > MOST_TURN)
    check.report("error", "spiralsTooLong", "spiralIn", 2 * arc, { most: audit.length(2 * radius * angle) });
  else if (arc < -audit.tolerance) check.report("warning", "spiralsOverlap", "spiralIn", arc);
  if (!check.isSound || angle < 1e-9) return SHARP;

  const [first, second] = [shiftsOf(spiralIn, radius, start), shiftsOf(spiralOut, radius, end)];
  const skew = (first.p - second.p) / Math.sin(angle);
  const curvature = Math.sign(deflection) / radius;
  const difference = check.number("curveLength", NaN) - (spiralIn + arc + spiralOut);
  if (Math.abs(difference) > 2 * audit.tolerance)
    check.report("warning", "lengthDiffers", "curveLength", difference, {
      computed: audit.length(spiralIn + arc + spiralOut),
    });
  return {
    tangentIn: first.q + (radius + first.p) * Math.tan(angle / 2) - skew,
    tangentOut: second.q + (radius + second.p) * Math.tan(angle / 2) + skew,
    parts: [
      [spiralIn, start && Math.sign(deflection) * start, curvature],
      [arc, curvature, curvature],
      [spiralOut, curvature, end && Math.sign(deflection) * end],
    ],
  };
}

function cornersOf(checks: Check[], audit: Audit): Corner[] {
  const corners: Corner[] = [];
  for (const check of checks) {
    const spot = { north: check.number("north"), east: check.number("east") };
    const last = corners.at(-1);
    if (last && distanceTo(last, spot) < audit.tolerance) check.report("error", "samePlace", "north");
    else if (!Number.isNaN(spot.north + spot.east))
      corners.push({ ...spot, check, name: String(check.cells.name ?? "") });
  }
  return corners;
}

/** Each curve is set out from its own point of intersection, so that no error carries on down the road. */
export function layOutIntersections(rows: Row<"intersections">[], audit: Audit): Layout {
  const checks = filledRows(rows).map(([row, cells]) => audit.on("intersections", row, cells));
  const corners = cornersOf(checks, audit);
  const legs = corners.slice(1).map((to, at) => ({
    azimuth: azimuthTo(corners[at]!, to),
    length: distanceTo(corners[at]!, to),
  }));
  const fillets = corners.map(({ check }, at) => {
    const [before, after] = [legs[at - 1], legs[at]];
    if (before && after)
      return filletOf(check, wrapped(after.azimuth - before.azimuth), Math.min(before.length, after.length), audit);
    if (legs.length > 0 && check.number("radius", 0)) check.report("warning", "curveAtEnd", "radius");
    return SHARP;
  });

  const layout: Layout = {
    elements: [],
    bends: [],
    corners: corners.map(({ north, east, name, check }) => ({ north, east, name, row: check.place.row })),
    stated: corners.slice(0, 1).map(({ check }) => ({ check, along: 0, ahead: 0 })),
  };
  let along = 0;
  /** A length that is slightly negative adds no element but still counts, so the stations stay the designer's. */
  function add(start: Pose, [length, curvature, endCurvature]: Fillet["parts"][number], row: number): Element {
    const element = { ...start, along, length, curvature, endCurvature, row };
    if (length > SHORTEST) layout.elements.push(element);
    along += length;
    return element;
  }

  for (const [at, { azimuth, length }] of legs.entries()) {
    const [from, to, { tangentOut }, { tangentIn, parts }] = [
      corners[at]!,
      corners[at + 1]!,
      fillets[at]!,
      fillets[at + 1]!,
    ];
    const { row } = to.check.place;
    const straight = length - tangentOut - tangentIn;
    if (straight < -audit.tolerance) {
      const level = straight < -audit.harmlessOverlap ? "error" : "warning";
      const blamed = tangentIn > 0 ? to : from;
      const code = tangentIn > 0 && tangentOut > 0 ? "tangentsOverlap" : "tangentTooLong";
      blamed.check.report(level, code, "radius", straight, { other: (blamed === to ? from : to).check.place.row + 1 });
    }
    add({ ...beside({ ...from, azimuth }, 0, tangentOut), azimuth }, [straight, 0, 0], row);
    layout.stated.push({ check: to.check, along, ahead: tangentIn });

    const first = layout.elements.length;
    let pose: Pose = { ...beside({ ...to, azimuth }, 0, -tangentIn), azimuth };
    for (const part of parts) pose = endOf(add(pose, part[0] === 0 ? [0, 0, 0] : part, row));
    if (layout.elements.length > first) layout.bends.push({ name: to.name, elements: layout.elements.slice(first) });
  }
  return layout;
}

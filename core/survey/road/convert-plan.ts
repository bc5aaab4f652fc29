import { Refusal } from "#core/geodesy/refusal.ts";
import { rounded } from "#core/survey/drawing/space.ts";
import { curvesOf } from "./curves.ts";
import { type Design, designOf } from "./design.ts";
import { degreesOf, distanceTo, type Element, endOf, kindOf, poseAlong } from "./element.ts";
import { mainPointsOf, pointName } from "./main-points.ts";
import { filled, type Plan, type Row } from "./road.ts";

const tidy = (value: number) => rounded(value, 7);

export function rowOfElement(element: Element): Row<"elements"> {
  const { length, curvature, endCurvature } = element;
  const kind = kindOf(element);
  const radiusOf = (bent: number) => bent && tidy(1 / Math.abs(bent));
  return filled({
    kind,
    length: tidy(length),
    radius: kind === "line" ? undefined : radiusOf(curvature),
    endRadius: kind === "spiral" ? radiusOf(endCurvature) : undefined,
    turn: kind === "line" ? undefined : curvature + endCurvature < 0 ? "left" : "right",
  });
}

/** Each element carries on from the one before, so that a change moves all that follows. Only a kink keeps a start. */
export function asElements({ elements, chainage }: Design): Plan {
  const rows = elements.map((element, at) => {
    const reached = at > 0 && endOf(elements[at - 1]!);
    const follows =
      reached &&
      distanceTo(reached, element) < 1e-5 &&
      Math.abs(Math.sin((reached.azimuth - element.azimuth) / 2)) < 1e-9;
    const start = {
      north: tidy(element.north),
      east: tidy(element.east),
      azimuth: rounded(degreesOf(element.azimuth), 10),
    };
    return {
      ...rowOfElement(element),
      ...(!follows && start),
      ...(at === 0 && { station: chainage.stretches[0]!.station }),
    };
  });
  return { method: "elements", rows };
}

/** Refuses a road that points of intersection cannot describe, such as one with a loop or a compound curve. */
export function asIntersections(design: Design): Plan {
  const { elements, chainage, road, unit } = design;
  const nameOf = (kind: "BP" | "EP" | "PI") => pointName(kind, road.lettering.pointNames);
  const placed = ({ north, east }: { north: number; east: number }) => ({ north: tidy(north), east: tidy(east) });
  const curves = curvesOf(design).map(
    ({ name, corner, radius, spiralIn, spiralOut, startRadius, endRadius, TS, row }) => {
      if (!corner) throw new Refusal("road.noIntersections", { row: row + 1 });
      const sizes = { radius: tidy(radius), spiralIn: tidy(spiralIn), spiralOut: tidy(spiralOut) };
      const outer = filled({ startRadius: startRadius && tidy(startRadius), endRadius: endRadius && tidy(endRadius) });
      return { along: TS, row: { name, ...placed(corner), ...sizes, ...outer } };
    },
  );
  const kinks = mainPointsOf(design).flatMap(({ kind, along }) =>
    kind === "PI" ? { along, row: { name: nameOf("PI"), ...placed(poseAlong(elements, along)) } } : [],
  );
  const plan: Plan = {
    method: "intersections",
    rows: [
      { name: nameOf("BP"), ...placed(elements[0]!), station: chainage.stretches[0]!.station },
      ...[...curves, ...kinks].sort((a, b) => a.along - b.along).map(({ row }) => row),
      { name: nameOf("EP"), ...placed(endOf(elements.at(-1)!)) },
    ],
  };
  const other = designOf({ ...road, plan });
  const tolerance = unit === "metre" ? 0.001 : 0.003;
  const strays = ({ along, length }: Element) =>
    [along + length / 2, along + length].some(
      (at) => distanceTo(poseAlong(elements, at), poseAlong(other.elements, at)) > tolerance,
    );
  const stray = other.elements.length === 0 ? elements[0] : (elements.find(strays) ?? (other.blocked && elements[0]));
  if (stray) throw new Refusal("road.noIntersections", { row: stray.row + 1 });
  return plan;
}

const OTHER_HAND: Record<string, string> = { left: "right", right: "left" };

/**
 * With north and east exchanged. A table's azimuths and hands were written for the true axes and stay, while those
 * that were worked out from the coordinates are `mirrored` with them.
 */
export function withAxesSwapped(plan: Plan, mirrored: boolean): Plan {
  const rows = (plan.rows as Row<"elements">[]).map((row) => {
    const { north, east, endNorth, endEast, azimuth, turn } = row;
    const swapped = { ...row, north: east, east: north, endNorth: endEast, endEast: endNorth };
    if (!mirrored) return filled(swapped);
    const turned = typeof azimuth === "number" ? (450 - azimuth) % 360 : azimuth;
    return filled({ ...swapped, azimuth: turned, turn: OTHER_HAND[turn ?? ""] ?? turn });
  });
  return { ...plan, rows };
}

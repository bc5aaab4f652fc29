import { RADIANS_PER_DEGREE } from "#core/geodesy/units.ts";
import type { Spot } from "#core/survey/arcs.ts";
import { angleText, type Audit, type RowCheck } from "./audit.ts";
import { distanceTo, type Element, endOf, lengthOf, type Pose, turnOf, wrapped } from "./element.ts";
import { type Bend, type Layout, MOST_TURN, SHORTEST } from "./plan.ts";
import { filledRows, type Row } from "./road.ts";

type Check = RowCheck<"elements">;

/** Azimuths that were rounded to the second differ by less. */
const LEAST_KINK = (2 / 3600) * RADIANS_PER_DEGREE;

/** Of curvature. Some programs end a spiral at a very long radius. */
const LEAST_JUMP = 1 / 10_000;

/** A radius of zero is straight. With no hand given, a minus sign means left. */
function curvaturesOf(check: Check): [start: number, end: number] {
  const start = check.number("radius", 0);
  const { kind = check.has("endRadius") ? "any" : start === 0 ? "line" : "arc", turn } = check.cells;
  const end = check.number("endRadius", kind === "arc" ? start : 0);
  if (kind === "line" && (start !== 0 || end !== 0)) check.report("error", "lineWithRadius", "radius");
  if (kind === "arc" && start === 0) check.report("error", "missing.radius", "radius");
  else if (kind === "arc" && Math.abs(end) !== Math.abs(start)) check.report("error", "arcWithTwoRadii", "endRadius");
  if (kind === "spiral" && Math.abs(end) === Math.abs(start)) check.report("error", "spiralWithOneRadius", "endRadius");
  if (start === 0 && end === 0) return [0, 0];

  const isSigned = start < 0 || end < 0;
  if (start * end < 0 || (isSigned && turn === "right")) check.report("error", "handContradicted", "turn");
  else if (!isSigned && !turn) check.report("error", "missing.turn", "turn");
  const hand = isSigned || turn === "left" ? -1 : 1;
  return [start && hand / Math.abs(start), end && hand / Math.abs(end)];
}

function spotIn(check: Check, north: "north" | "endNorth", east: "east" | "endEast"): Spot | undefined {
  return check.has(north) || check.has(east) ? { north: check.number(north), east: check.number(east) } : undefined;
}

function startOf(check: Check, previous: Pose | undefined): Pose {
  const spot = spotIn(check, "north", "east") ??
    previous ?? { north: check.number("north"), east: check.number("east") };
  const azimuth = previous && !check.has("azimuth") ? previous.azimuth : check.number("azimuth") * RADIANS_PER_DEGREE;
  return { north: spot.north, east: spot.east, azimuth };
}

/** `reached` is where the element before says that it ends, so that its own fault is not reported again as a gap. */
function checkJoint(check: Check, element: Element, previous: Element, reached: Spot, audit: Audit): void {
  const gap = check.has("north") ? distanceTo(reached, element) : 0;
  if (gap > audit.tolerance) check.report("warning", "gap", "north", gap);
  const kink = Math.abs(wrapped(element.azimuth - previous.azimuth - turnOf(previous)));
  // The heading of a short element is only as good as its ends.
  if (kink <= LEAST_KINK || kink * Math.min(element.length, previous.length) <= audit.tolerance) return;
  const degrees = kink / RADIANS_PER_DEGREE;
  check.report("warning", "kink", "azimuth", degrees, { size: angleText(degrees) });
}

/** A spiral is there to carry one radius into the next, so a jump at either end is a slip, such as exchanged radii. */
function checkEasing(check: Check, element: Element, previous: Element, audit: Audit): void {
  const [from, to] = [previous.endCurvature, element.curvature];
  const isSpiral = ({ curvature, endCurvature }: Element) => curvature !== endCurvature;
  const jump = Math.abs(from - to) - 0.02 * Math.max(Math.abs(from), Math.abs(to));
  if (!(isSpiral(previous) || isSpiral(element)) || jump <= LEAST_JUMP) return;
  const [before, after] = [from, to].map((curvature) => (curvature === 0 ? "∞" : audit.length(1 / curvature)));
  if (from * to < 0) check.report("warning", "handJumps", "turn");
  else check.report("warning", "radiusJumps", "radius", undefined, { before: before!, after: after! });
}

/** A bend ends where the road is straight, even for an instant, or changes hand. */
function bendsOf(elements: Element[]): Bend[] {
  const bends: Bend[] = [];
  for (const [at, element] of elements.entries()) {
    if (element.curvature === 0 && element.endCurvature === 0) continue;
    if (element.curvature * (elements[at - 1]?.endCurvature ?? 0) > 0) bends.at(-1)!.elements.push(element);
    else bends.push({ name: "", elements: [element] });
  }
  return bends;
}

/** An element with a start of its own is set out from there, whatever the one before reaches. */
export function layOutElements(rows: Row<"elements">[], audit: Audit): Layout {
  const [elements, stated]: [Element[], Layout["stated"]] = [[], []];
  let [end, reached]: [Pose?, Spot?] = [];
  for (const [row, cells] of filledRows(rows)) {
    const check = audit.on("elements", row, cells);
    const start: Pose = startOf(check, end);
    const length = check.unsigned("length");
    const [curvature, endCurvature] = curvaturesOf(check);
    const element: Element = { ...start, along: lengthOf(elements), length, curvature, endCurvature, row };
    const statedEnd = spotIn(check, "endNorth", "endEast");
    if (Math.abs(turnOf(element)) > MOST_TURN) check.report("error", "turnsTooFar", "radius");
    // What follows a row that cannot be set out is still checked, and drawn where it has its own start.
    if (!check.isSound || Number.isNaN(start.north + start.azimuth)) {
      [end, reached] = [{ north: NaN, east: NaN, azimuth: NaN }, undefined];
      continue;
    }
    stated.push({ check, along: element.along, ahead: 0 });
    if (reached && elements.length > 0 && length > SHORTEST) {
      checkJoint(check, element, elements.at(-1)!, reached, audit);
      checkEasing(check, element, elements.at(-1)!, audit);
    }
    end = length > SHORTEST ? endOf(element) : start;
    reached = statedEnd ?? end;
    const [miss, difference] = [distanceTo(end, reached), check.number("statedLength", length) - length];
    if (miss > audit.tolerance) check.report("warning", "endDiffers", "endNorth", miss);
    if (Math.abs(difference) > audit.tolerance)
      check.report("warning", "lengthDiffers", "statedLength", difference, { computed: audit.length(length) });
    if (length > SHORTEST) elements.push(element);
  }
  return { elements, bends: bendsOf(elements), corners: [], stated };
}

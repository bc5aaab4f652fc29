import { type Audit, inOrder, type RowCheck } from "./audit.ts";
import type { Chainage } from "./chainage.ts";
import { lastUpTo } from "./element.ts";
import { filledRows, type Row } from "./road.ts";

/** A point where two grades meet, with its curve. Without one, `from` and `to` are the point itself. */
export interface Vertex {
  row: number;
  along: number;
  elevation: number;
  gradeIn: number;
  gradeOut: number;
  from: number;
  to: number;
  /** Of a true circle; zero for a parabola. */
  circle: number;
}

export interface Profile {
  vertices: Vertex[];
  /** Where curves overlap, and the height is therefore not defined. */
  voids: [from: number, to: number][];
  /** False while a row could not be used. The rest is then drawn, but gives no height. */
  isWhole: boolean;
}

/** A profile's end is often rounded more coarsely than the plan's. */
const END_SLACK = 0.01;

function addCurve(vertex: Vertex, check: RowCheck<"profile">, audit: Audit): void {
  const { along, gradeIn, gradeOut } = vertex;
  // A sign only says crest or sag, which the grades decide.
  const [given, stated] = [Math.abs(check.number("radius", 0)), check.unsigned("length", 0)];
  const [slopeIn, slopeOut] = [Math.atan(gradeIn), Math.atan(gradeOut)];
  const turn = Math.abs(slopeOut - slopeIn);
  if (!check.isSound || turn === 0) return;
  let lengths: number[];
  if (check.cells.curve === "circle") {
    const radius = given || stated / turn;
    const tangent = radius * Math.tan(turn / 2);
    Object.assign(vertex, {
      from: along - tangent * Math.cos(slopeIn),
      to: along + tangent * Math.cos(slopeOut),
      circle: radius,
    });
    // Programs state a circle's length along the arc or in plan.
    lengths = [radius * turn, vertex.to - vertex.from];
  } else {
    const length = given * Math.abs(gradeOut - gradeIn) || stated;
    const before = check.unsigned("lengthIn", length / 2);
    if (check.has("lengthIn") && (before === 0 || before >= length))
      check.report("error", "lengthInTooLong", "lengthIn");
    if (check.isSound) Object.assign(vertex, { from: along - before, to: along + length - before });
    lengths = [length];
  }
  // Rounding the heights changes the grades, and a long radius magnifies that.
  const allowed = audit.tolerance * (2 + given / 200);
  if (stated > 0 && lengths.every((length) => Math.abs(length - stated) > allowed))
    check.report("warning", "lengthDiffers", "length", stated - lengths[0]!, { computed: audit.length(lengths[0]!) });
}

export function profileOf(rows: Row<"profile">[], chainage: Chainage, audit: Audit): Profile {
  const checks = filledRows(rows).map(([row, cells]) => audit.on("profile", row, cells));
  const elevations = new Map(checks.map((check) => [check, check.number("elevation")]));
  const points = inOrder(checks, (check) => check.along("station", chainage));
  const gradeAfter = (at: number) => {
    const [from, to] = [points[at], points[at + 1]];
    return from && to ? (elevations.get(to.check)! - elevations.get(from.check)!) / (to.along - from.along) : NaN;
  };
  const vertices = points.map(({ check, along }, at): Vertex => {
    const [gradeIn, gradeOut] = [gradeAfter(Math.max(at - 1, 0)), gradeAfter(Math.min(at, points.length - 2))];
    const elevation = elevations.get(check)!;
    const vertex = { row: check.place.row, along, elevation, gradeIn, gradeOut, from: along, to: along, circle: 0 };
    if (at > 0 && at < points.length - 1) addCurve(vertex, check, audit);
    else if (points.length > 1 && (check.number("radius", 0) || check.number("length", 0)))
      check.report("warning", "curveAtEnd", check.has("radius") ? "radius" : "length");
    return vertex;
  });
  const isWhole = !audit.hasErrors("profile");

  const voids: Profile["voids"] = [];
  for (const [at, next] of vertices.slice(1).entries()) {
    const previous = vertices[at]!;
    const overlap = previous.to - next.from;
    if (overlap <= audit.tolerance) continue;
    // Two curves that share a grade differ there by the square of their overlap, which is nothing at first.
    const level = overlap > 5 * audit.harmlessOverlap ? "error" : "warning";
    const [blamed, other] = next.from < next.along ? [at + 1, previous] : [at, next];
    const { check } = points[blamed]!;
    const code = other.from < other.to ? "verticalOverlap" : "verticalTooLong";
    check.report(level, code, check.has("radius") ? "radius" : "length", overlap, { other: other.row + 1 });
    if (level === "error") voids.push([Math.min(previous.from, next.from), Math.max(previous.to, next.to)]);
  }
  return { vertices, voids, isWhole };
}

function onCurve({ along, elevation, gradeIn, gradeOut, from, to, circle }: Vertex, at: number): number {
  if (circle > 0) {
    // Upwards in a sag.
    const reach = Math.sign(gradeOut - gradeIn) * circle;
    const slope = Math.atan(gradeIn);
    const fromCentre = at - (from - reach * Math.sin(slope));
    const sinceStart = reach * (Math.cos(slope) - Math.sqrt(1 - (fromCentre / circle) ** 2));
    return elevation - gradeIn * (along - from) + sinceStart;
  }
  const [before, after] = [along - from, to - along];
  const external = ((gradeOut - gradeIn) * before * after) / (2 * (before + after));
  return at < along
    ? elevation + gradeIn * (at - along) + external * ((at - from) / before) ** 2
    : elevation + gradeOut * (at - along) + external * ((to - at) / after) ** 2;
}

/** Whatever is wrong with the table, for its chart. NaN beyond its ends. */
export function sketchedElevation({ vertices }: Profile, at: number): number {
  if (vertices.length < 2 || at < vertices[0]!.along - END_SLACK || at > vertices.at(-1)!.along + END_SLACK) return NaN;
  const nth = lastUpTo(vertices, ({ along }) => along, at);
  const [behind, ahead] = [vertices[nth]!, vertices[nth + 1]];
  if (at < behind.to && at > behind.from) return onCurve(behind, at);
  if (ahead && at > ahead.from) return onCurve(ahead, at);
  return behind.elevation + behind.gradeOut * (at - behind.along);
}

/** The centre line's, or null where the profile does not define one. */
export function elevationAt(profile: Profile, at: number): number | null {
  if (!profile.isWhole || profile.voids.some(([from, to]) => at > from && at < to)) return null;
  const elevation = sketchedElevation(profile, at);
  return Number.isNaN(elevation) ? null : elevation;
}

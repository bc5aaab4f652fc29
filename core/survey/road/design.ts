import { Refusal } from "#core/geodesy/refusal.ts";
import type { LengthUnit } from "#core/geodesy/system.ts";
import { Audit, type Finding } from "./audit.ts";
import type { Chainage } from "./chainage.ts";
import { lengthOf } from "./element.ts";
import { layOutElements } from "./plan-elements.ts";
import { layOutIntersections } from "./plan-intersections.ts";
import type { Layout } from "./plan.ts";
import { type Profile, profileOf } from "./profile.ts";
import { COLUMNS, type Plan, type Road, ROAD_LIMITS, unitOf } from "./road.ts";
import { type Sections, sectionsOf } from "./sections.ts";
import { chainageOf, checkStations } from "./stationing.ts";

/** A road with every element worked out again, and what is wrong with it. */
export interface Design extends Omit<Layout, "stated"> {
  road: Road;
  unit: LengthUnit;
  length: number;
  chainage: Chainage;
  profile: Profile;
  sections: Sections;
  /** By table and row. */
  findings: Finding[];
  /** Why no position can be given. While there is a reason, the elements are only a sketch. */
  blocked: Refusal | null;
}

function checkCover({ vertices }: Profile, length: number, chainage: Chainage, road: Road, audit: Audit): void {
  if (vertices.length < 2) return;
  for (const [{ row, along }, short] of [
    [vertices[0]!, vertices[0]!.along],
    [vertices.at(-1)!, length - vertices.at(-1)!.along],
  ] as const) {
    const check = audit.on("profile", row, road.profiles[0]!.rows[row]!);
    if (short > audit.harmlessOverlap)
      check.report("warning", "profileShort", "station", short, { station: chainage.textAt(along) });
  }
}

function blockOf({ findings }: Audit, { elements }: Layout, table: string): Refusal | null {
  const error = findings.find(({ level }) => level === "error");
  if (error)
    return new Refusal(error.table === table ? "road.planInError" : "road.equationInError", { row: error.row + 1 });
  return elements.length === 0 ? new Refusal("road.noPlan") : null;
}

export const layOut = (plan: Plan, audit: Audit): Layout =>
  plan.method === "intersections" ? layOutIntersections(plan.rows, audit) : layOutElements(plan.rows, audit);

const TABLE_ORDER = Object.keys(COLUMNS);
const designs = new WeakMap<Road, Design>();

export function designOf(road: Road): Design {
  if (designs.has(road)) return designs.get(road)!;
  const { plan } = road;
  const audit = new Audit(unitOf(road));
  const layout = layOut(plan, audit);
  const beyond = layout.elements.findIndex(({ along, length }) => along + length > ROAD_LIMITS.length);
  if (beyond >= 0) {
    const limit = audit.length(ROAD_LIMITS.length).replace(".000", "");
    audit.on(plan.method, layout.elements[beyond]!.row, {}).report("error", "tooLong", "north", undefined, { limit });
    Object.assign(layout, { elements: layout.elements.slice(0, beyond), bends: [] });
  }
  const [length, isPlanSound] = [lengthOf(layout.elements), !audit.hasErrors(plan.method)];
  // While the plan is broken its length means nothing, so the stations that hang on it are not blamed.
  const later = isPlanSound && length > 0 ? audit : new Audit(audit.unit);
  const chainage = chainageOf(road, layout, later);
  const blocked = blockOf(audit, layout, plan.method);
  if (!blocked) checkStations(layout, chainage, audit);
  const profile = profileOf(road.profiles[0]?.rows ?? [], chainage, audit);
  if (!blocked) checkCover(profile, length, chainage, road, audit);
  const sections = sectionsOf(road, chainage, audit);
  const findings = audit.findings.toSorted(
    (a, b) =>
      TABLE_ORDER.indexOf(a.table) - TABLE_ORDER.indexOf(b.table) ||
      (a.template ?? 0) - (b.template ?? 0) ||
      a.row - b.row,
  );
  const { elements, bends, corners } = layout;
  const design = {
    road,
    unit: audit.unit,
    elements,
    bends,
    corners,
    length,
    chainage,
    profile,
    sections,
    findings,
    blocked,
  };
  designs.set(road, design);
  return design;
}

/** The design of a road that can be staked. Any other is refused. */
export function soundDesignOf(road: Road): Design {
  const design = designOf(road);
  if (design.blocked) throw design.blocked;
  return design;
}

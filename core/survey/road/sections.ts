import { type Audit, inOrder, type RowCheck } from "./audit.ts";
import type { Chainage } from "./chainage.ts";
import { lastUpTo } from "./element.ts";
import { type Field, filledRows, type Road, type Row } from "./road.ts";

export const SIDES = ["left", "right"] as const;
export type Side = (typeof SIDES)[number];
export type SlopeKind = "fill" | "cut";

/** A lane takes the widening and the superelevation, and a shoulder the superelevation alone. */
interface Part {
  name: string;
  role: "lane" | "shoulder" | "fixed";
  width: number;
  /** Rise over run, going outwards. */
  slope: number;
  step: number;
}

interface Stretch extends Record<Side, Part[]>, Record<SlopeKind, number | null> {
  row: number;
  along: number;
}

/** Null where the cell is empty. */
interface Control extends Record<Side, number | null> {
  along: number;
}

export interface Sections {
  templates: Stretch[];
  superelevation: Control[];
  widening: Control[];
  /** False while a row could not be used. The rest is then drawn, but gives no height. */
  isWhole: boolean;
}

/** A corner of a cross-section. `out` is its distance from the centre line, and `rise` its height above that. */
export interface Break {
  out: number;
  rise: number;
  name: string;
}

/** Each side's corners run outwards from the centre line, which is their first. */
export interface Section extends Record<Side, Break[]>, Record<SlopeKind, number | null> {
  /** The template's row. */
  row: number;
}

/** In per cent. No lane is this steep, so the number is likelier in per mille. */
const STEEPEST = 15;

function checkSlope<Table extends "parts" | "superelevation">(check: RowCheck<Table>, field: Field<Table>): void {
  const slope = Math.abs(check.number(field, 0));
  if (slope >= STEEPEST) check.report("warning", "tooSteep", field, undefined, { slope });
}

function partsOf(rows: Row<"parts">[], template: number, audit: Audit): Record<Side, Part[]> {
  const parts: Record<Side, Part[]> = { left: [], right: [] };
  for (const [row, cells] of filledRows(rows)) {
    const check = audit.on("parts", row, cells, template);
    const { name = "", side = "both", role = "lane" } = cells;
    const sizes = {
      width: check.unsigned("width"),
      slope: check.number("slope", 0) / 100,
      step: check.number("step", 0),
    };
    if (role !== "fixed") checkSlope(check, "slope");
    for (const each of check.isSound ? SIDES : [])
      if (side === "both" || side === each)
        parts[each].push({ name: String(name), role: role as Part["role"], ...sizes });
  }
  return parts;
}

function controlsOf(table: "superelevation" | "widening", road: Road, chainage: Chainage, audit: Audit): Control[] {
  const checks = filledRows(road[table]).map(([row, cells]) => audit.on(table, row, cells));
  return inOrder(checks, (check) => check.along("station", chainage)).map(({ check, along }) => {
    for (const side of table === "superelevation" ? SIDES : []) checkSlope(check as RowCheck<"superelevation">, side);
    const valueOf = (side: Side) => (check.has(side) ? check.number(side) / (table === "widening" ? 1 : 100) : null);
    return { along, left: valueOf("left"), right: valueOf("right") };
  });
}

export function sectionsOf(road: Road, chainage: Chainage, audit: Audit): Sections {
  const checks = road.templates.map((cells, row) => audit.on("templates", row, cells));
  const parts = road.templates.map((template, row) => partsOf(template.parts, row, audit));
  const ordered = inOrder(checks, (check) =>
    check.place.row === 0 && !check.has("station") ? -Infinity : check.along("station", chainage),
  );
  const templates = ordered.map(({ check, along }): Stretch => {
    const ratioOf = (kind: SlopeKind) => check.unsigned(kind, 0) || null;
    return { row: check.place.row, along, ...parts[check.place.row]!, fill: ratioOf("fill"), cut: ratioOf("cut") };
  });
  const superelevation = controlsOf("superelevation", road, chainage, audit);
  const widening = controlsOf("widening", road, chainage, audit);
  const isWhole = !audit.hasErrors("templates", "parts", "superelevation", "widening");
  return { templates, superelevation, widening, isWhole };
}

/** A station that is typed at a row must not fall just short of it by the noise of arithmetic. */
const NOISE = 1e-7;

/** Linear between rows. An empty cell, and all beyond the first and last rows, is `usual`. */
function controlled(controls: Control[], side: Side, at: number, usual: number): number {
  if (controls.length === 0 || at < controls[0]!.along - NOISE || at > controls.at(-1)!.along + NOISE) return usual;
  const nth = lastUpTo(controls, ({ along }) => along, at);
  const [behind, ahead] = [controls[nth]!, controls[nth + 1]];
  const value = behind[side] ?? usual;
  return ahead
    ? value + (((ahead[side] ?? usual) - value) * (at - behind.along)) / (ahead.along - behind.along)
    : value;
}

/** Null before the first template, and where one has no parts. */
export function sectionAt({ templates, superelevation, widening }: Sections, at: number): Section | null {
  const template = templates[lastUpTo(templates, ({ along }) => along, at + NOISE)];
  if (!template || at + NOISE < template.along || template.left.length + template.right.length === 0) return null;
  const [left, right] = SIDES.map((side) => {
    const breaks: Break[] = [{ out: 0, rise: 0, name: "" }];
    const widened = template[side].findLast(({ role }) => role === "lane");
    for (const part of template[side]) {
      const { out, rise } = breaks.at(-1)!;
      const width = Math.max(part.width + (part === widened ? controlled(widening, side, at, 0) : 0), 0);
      const slope = part.role === "fixed" ? part.slope : controlled(superelevation, side, at, part.slope);
      if (part.step !== 0) breaks.push({ out, rise: rise + part.step, name: part.name });
      if (width > 0) breaks.push({ out: out + width, rise: rise + part.step + width * slope, name: part.name });
    }
    return breaks;
  });
  return { row: template.row, left: left!, right: right!, fill: template.fill, cut: template.cut };
}

export const edgeOf = (section: Section, offset: number): Break => section[offset < 0 ? "left" : "right"].at(-1)!;

/** Above the centre line; null beyond the last part. At a kerb it is the height on the inner side. */
export function riseAt(section: Section, offset: number): number | null {
  const [breaks, out] = [section[offset < 0 ? "left" : "right"], Math.abs(offset)];
  const nth = breaks.findIndex((corner) => corner.out >= out - NOISE);
  if (nth <= 0) return nth === 0 ? 0 : null;
  const [inner, outer] = [breaks[nth - 1]!, breaks[nth]!];
  return inner.rise + ((outer.rise - inner.rise) * (out - inner.out)) / (outer.out - inner.out);
}

/** On a side slope, which runs on from the last part without end. Null where the template has none of that kind. */
export function slopeRiseAt(section: Section, offset: number, kind: SlopeKind): number | null {
  const [{ out, rise }, ratio] = [edgeOf(section, offset), section[kind]];
  return ratio && rise + ((kind === "cut" ? 1 : -1) * (Math.abs(offset) - out)) / ratio;
}

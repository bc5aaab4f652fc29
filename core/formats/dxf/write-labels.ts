import { geometryAt, heightsOf, isText, kindOf, type Path } from "#core/formats/export/geometry.ts";
import type { PlotLabel } from "#core/survey/plot.ts";
import { spotOnArc } from "#core/survey/arcs.ts";
import { lookAt } from "#core/survey/feature-table.ts";
import { type FeatureTable, SHAPES } from "#core/survey/features.ts";
import type { TextColumn } from "#core/survey/text-column.ts";
import { arcAt } from "./write-linework.ts";

const LINE = SHAPES.indexOf("line");
/** Of one part of a contour. */
export const MOST_LABELS_ALONG = 40;

export interface LabelSpot {
  north: number;
  east: number;
  /** Degrees anticlockwise from east, never upside down. */
  angle: number;
}

const has = ({ offsets }: TextColumn, row: number) => offsets[row + 1]! > offsets[row]!;

/** A point of an imported drawing, such as a block's base, which the drawing has already marked and lettered. */
export function isDrawnAlready(table: FeatureTable, row: number): boolean {
  const { group, symbol, lettered } = lookAt(table, row);
  return Boolean(group) && !symbol && (lettered === true || !has(table.names, row));
}

/**
 * Which of the `chosen` labels each row gets. A contour is a level line among level lines at other heights in its group,
 * or with no group at all: a drawing's lines that all lie at one elevation are no contours.
 */
export function labelChooser(table: FeatureTable, chosen: readonly PlotLabel[]): (row: number) => PlotLabel[] {
  const isLevel = (row: number) => table.shapes[row] === LINE && heightsOf(table, row) === "level";
  const heightAt = (row: number) => table.height[table.vertexStarts[row]!]!;
  const firstLevels = new Map<string | undefined, number>();
  const contourGroups = new Set<string | undefined>();
  for (let row = 0; row < table.count; row++) {
    if (!isLevel(row)) continue;
    const { group } = lookAt(table, row);
    if (!firstLevels.has(group)) firstLevels.set(group, heightAt(row));
    if (firstLevels.get(group) !== heightAt(row) || (!group && heightAt(row) !== 0)) contourGroups.add(group);
  }
  return (row) => {
    const isPoint = kindOf(table, row) === "point";
    if (isText(table, row) || (isPoint && (lookAt(table, row).lettered || isDrawnAlready(table, row)))) return [];
    return chosen.filter((label) => {
      if (label === "name") return has(table.names, row);
      if (label === "code") return isPoint && has(table.codes, row);
      return isPoint ? heightsOf(table, row) !== "none" : isLevel(row) && contourGroups.has(lookAt(table, row).group);
    });
  };
}

function stretchesOf(table: FeatureTable, path: Path) {
  const stretches: { length: number; spotAt: (fraction: number) => LabelSpot }[] = [];
  const upright = (radians: number) =>
    Number(((((((radians * 180) / Math.PI + 449.99) % 180) + 180) % 180) - 89.99).toFixed(1));
  for (let nth = 1; nth < path.length; nth++) {
    const arc = arcAt(table, path, nth);
    const [north, east] = [table.north[path[nth - 1]!]!, table.east[path[nth - 1]!]!];
    const [up, across] = [table.north[path[nth]!]! - north, table.east[path[nth]!]! - east];
    stretches.push({
      length: arc ? arc.radius * Math.abs(arc.sweep) : Math.hypot(up, across),
      spotAt: (fraction) =>
        arc
          ? { ...spotOnArc(arc, fraction), angle: upright(arc.start + arc.sweep * fraction + Math.PI / 2) }
          : { north: north + up * fraction, east: east + across * fraction, angle: upright(Math.atan2(up, across)) },
    });
    if (arc) nth++;
  }
  return stretches;
}

/** Evenly along each part, about `spacing` apart. A part shorter than `shortest` gets none. */
export function spotsAlong(table: FeatureTable, row: number, spacing: number, shortest: number): LabelSpot[] {
  return geometryAt(table, row, "asStored").parts.flatMap(([path]) => {
    const stretches = stretchesOf(table, path!);
    const total = stretches.reduce((sum, { length }) => sum + length, 0);
    const count = total > shortest ? Math.min(Math.max(Math.round(total / spacing), 1), MOST_LABELS_ALONG) : 0;
    const spots: LabelSpot[] = [];
    let before = 0;
    for (const { length, spotAt } of stretches) {
      for (let next; spots.length < count && (next = ((spots.length + 0.5) * total) / count) < before + length;)
        spots.push(spotAt((next - before) / length));
      before += length;
    }
    return spots;
  });
}

/** The middle of the widest stretch within an area, half way up its first part: a centroid may lie outside. */
export function spotWithin(table: FeatureTable, row: number): LabelSpot {
  const rings = geometryAt(table, row, "asStored").parts[0]!;
  const norths = rings[0]!.map((at) => table.north[at]!);
  const north = (norths.reduce((a, b) => Math.min(a, b)) + norths.reduce((a, b) => Math.max(a, b))) / 2;
  const crossings = rings
    .flatMap((ring) =>
      ring.slice(1).flatMap((to, i) => {
        const [from, rise] = [ring[i]!, table.north[to]! - table.north[ring[i]!]!];
        if (table.north[from]! > north === table.north[to]! > north) return [];
        return table.east[from]! + ((table.east[to]! - table.east[from]!) * (north - table.north[from]!)) / rise;
      }),
    )
    .sort((a, b) => a - b);
  let [east, widest] = [table.east[rings[0]![0]!]!, 0];
  for (let i = 1; i < crossings.length; i += 2) {
    const width = crossings[i]! - crossings[i - 1]!;
    if (width > widest) [east, widest] = [crossings[i]! - width / 2, width];
  }
  return { north, east, angle: 0 };
}

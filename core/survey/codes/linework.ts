import { METRES_PER_UNIT } from "#core/geodesy/units.ts";
import { pathsOf } from "#core/survey/drawing/paths.ts";
import { faultOfArea } from "#core/survey/drawing/rings.ts";
import { planeAt } from "#core/survey/drawing/sides.ts";
import { legBetween, samePlace, type Space } from "#core/survey/drawing/space.ts";
import { featureAt } from "#core/survey/feature-table.ts";
import type { Feature, FeatureTable, Vertex } from "#core/survey/features.ts";
import type { Note } from "#core/survey/note.ts";
import { rejectedRows } from "#core/survey/quality/decisions.ts";
import { textAt } from "#core/survey/text-column.ts";
import { lookOfRule } from "./code-looks.ts";
import type { CodeSet } from "./code-set.ts";
import { curveThrough, doublesBack } from "./curves.ts";
import { type CodeString, stringShots, type UnknownCode } from "./strings.ts";

/** Every joined feature names its layer of points, and its first and last point. */
export const LINEWORK_COLUMNS = ["source", "from", "to"] as const;

export interface Survey {
  name: string;
  table: FeatureTable;
  space: Space;
}

export interface Linework {
  features: Omit<Feature, "id">[];
  unknown: UnknownCode[];
  /** What could not be joined as it was coded, each with the rows to look at. */
  doubts: (Note & { rows: number[] })[];
}

const EXAMPLES = 6;

/** Joins coded points into lines and areas, whose vertices are the points' own numbers and digits. */
export function joinCodes({ name: source, table, space }: Survey, codeSet: CodeSet): Linework {
  const placeOf = (row: number) => ({
    east: table.east[table.vertexStarts[row]!]!,
    north: table.north[table.vertexStarts[row]!]!,
  });
  // A layer that is not placed is taken to be in metres.
  const unit = METRES_PER_UNIT[space.system?.unit ?? "metre"];
  const metresBetween = (a: number, b: number) => legBetween(space, placeOf(a), placeOf(b)).distance * unit;
  const { strings, unknown, uncoded, unbegun, gaps } = stringShots(table, codeSet, metresBetween);
  const [alone, straight, notAreas, zigzags] = [[], [], [], []] as [number[], number[], number[], number[]];
  const nameOf = (row: number) => textAt(table.names, row) || `#${table.ids[row]}`;

  function featureOf({ rule, name, shots, closed }: CodeString): Linework["features"] {
    const [first, last] = [shots[0]!.row, shots.at(-1)!.row];
    if (shots.length < 2) return (alone.push(first), []);

    const plane = planeAt(space, placeOf(first));
    const flat = shots.map(({ row }) => {
      const { join: _, ...stored } = featureAt(table, row).vertices[0]!;
      return { ...stored, east: stored.east * plane.stretch, stored };
    });
    if (doublesBack(flat)) zigzags.push(first);
    const curve = curveThrough(shots, flat);
    straight.push(...curve.straight);
    const vertices = curve.line.map(({ stored, join, ...at }: Vertex & { stored?: Vertex }) => ({
      ...(stored ?? { ...at, east: at.east / plane.stretch }),
      ...(join && { join }),
    }));

    const [start, end] = [vertices[0]!, vertices.at(-1)!];
    const isBack = samePlace(start, end);
    const canClose = vertices.length >= (isBack ? 4 : 3);
    const ring = isBack ? vertices.with(-1, start) : [...vertices, start];
    const isArea = rule.geometry === "area" && canClose && !faultOfArea(pathsOf(plane, ring));
    if (rule.geometry === "area" && !isArea) notAreas.push(first);
    return [
      {
        shape: isArea ? "area" : "line",
        name,
        code: rule.code,
        attributes: { source, from: nameOf(first), to: nameOf(last) },
        vertices: isArea || (closed && canClose) ? ring : vertices,
        look: lookOfRule(rule),
      },
    ];
  }

  // They are strung first, so that a rejected shot's mark still begins or ends its line.
  const rejected = rejectedRows(table);
  const features = strings
    .map((line) => ({ ...line, shots: line.shots.filter(({ row }) => !rejected.has(row)) }))
    .flatMap((line) => (line.shots.length > 0 ? featureOf(line) : []));
  const found = {
    codesRejected: [...rejected],
    codesZigzags: zigzags,
    codesGaps: gaps,
    codesAlone: alone,
    codesStraight: straight,
    codesNotAreas: notAreas,
    codesUnbegun: unbegun,
    codesUncoded: uncoded,
  };
  const doubts = Object.entries(found).flatMap(([code, rows]) => {
    const examples = rows.slice(0, EXAMPLES).map(nameOf).join(", ") + (rows.length > EXAMPLES ? "…" : "");
    const params = { number: rows.length, examples, metres: codeSet.longestStep ?? 0 };
    return rows.length === 0 ? [] : ({ code, level: rows === uncoded ? "info" : "warning", params, rows } as const);
  });
  return { features, unknown, doubts };
}

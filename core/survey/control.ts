import { Refusal } from "#core/geodesy/refusal.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { Position } from "#core/geodesy/transform.ts";
import { featureAt } from "./feature-table.ts";
import type { FeatureTable } from "./features.ts";

export interface ControlPoint extends Position {
  name: string;
}

/** A project's known points. */
export interface ControlList {
  /** What their numbers are in. Null: a site grid that is not placed, as before its calibration. */
  system: CoordinateSystem | null;
  points: ControlPoint[];
}

export const NO_CONTROL: ControlList = { system: null, points: [] };

/** Crews type CP1, cp1 and "CP 1" for one mark, while 01 and 1 stay apart. */
export const controlKey = (name: string): string => name.normalize("NFKC").toLowerCase().replaceAll(/\s/g, "");

/** A check shot is often named for its mark with a word before or after, as in CP1_chk or "检查CP1". */
const CHECK_MARK = /^(?:chk|check|ck|检查|检核|пров)[-_.]?|[-_.]?(?:chk|check|ck|检查|检核|пров)[-_.]?\d*$/u;

/** Finds the control point that a shot's name means. */
export function controlFinder({ points }: ControlList): (name: string) => ControlPoint | undefined {
  const byKey = new Map(points.map((point) => [controlKey(point.name), point]));
  return (name) => {
    const key = controlKey(name);
    return byKey.get(key) ?? byKey.get(key.replace(CHECK_MARK, ""));
  };
}

/** A table's named points, or those of them in `rows`. One that is listed twice, unchanged, counts once. */
export function controlPointsOf(table: FeatureTable, rows: Iterable<number> = table.ids.keys()): ControlPoint[] {
  const points = new Map<string, ControlPoint>();
  for (const row of rows) {
    const { shape, name, vertices } = featureAt(table, row);
    if (shape !== "point" || vertices.length !== 1 || name.trim() === "") continue;
    const { north, east, height } = vertices[0]!;
    const earlier = points.get(controlKey(name));
    if (earlier && (earlier.north !== north || earlier.east !== east || earlier.height !== height))
      throw new Refusal("controlNamedTwice", { name });
    points.set(controlKey(name), { name: name.trim(), north, east, height });
  }
  return [...points.values()];
}

import type { Position } from "#core/geodesy/transform.ts";
import { valueOf } from "#core/survey/editing/merge.ts";
import type { Feature, Vertex } from "#core/survey/features.ts";

/** Of the column that lists the shots behind a mean. It is made in its author's language, and found again in any. */
export const MEAN_HEADINGS = {
  "en-US": "Shots averaged",
  "zh-CN": "参与平均的观测",
  "ru-RU": "Усреднённые измерения",
} as const;

export const isMeanKey = (key: string): boolean => Object.values<string>(MEAN_HEADINGS).includes(key);

const SEPARATOR = "; ";
export const shotsInCell = (cell: string): string[] => cell.split(SEPARATOR).filter(Boolean);
export const cellOfShots = (shots: string[]): string => shots.join(SEPARATOR);

export const textOfShot = ({ north, east, height }: Position): string => `${north} ${east} ${height ?? "-"}`;

/** The observations that a stored point stands for. */
export function shotsBehind(feature: Feature, meanKey: string): string[] {
  const listed = shotsInCell(valueOf(feature, meanKey));
  return listed.length > 0 ? listed : [textOfShot(feature.vertices[0]!)];
}

export type Weighed = Position & { shots: string[] };

/** A mean of two counts twice beside a third shot. One with no height adds nothing to the mean height. */
export function meanOf(positions: Weighed[]): Vertex {
  function mean(axis: keyof Position): number | null {
    const known = positions.filter((position) => position[axis] !== null);
    const sum = known.reduce((total, position) => total + position[axis]! * position.shots.length, 0);
    return known.length > 0 ? sum / known.reduce((total, { shots }) => total + shots.length, 0) : null;
  }
  return { north: mean("north")!, east: mean("east")!, height: mean("height") };
}

import type { ColumnKey } from "#core/survey/query.ts";

/** Stops from the least value to the greatest. Names are stored: append only. */
export const RAMPS = {
  terrain: ["#2b6cc4", "#1fa187", "#b5b021", "#ee7d1b", "#c9262c"],
  heat: ["#f0b429", "#e8590c", "#a61e4d"],
  water: ["#66c2e0", "#1c7ed6", "#4c3fb5"],
  diverging: ["#1c6fd6", "#9aa3ad", "#d92d20"],
} as const;
export type RampName = keyof typeof RAMPS;
export const RAMP_NAMES = Object.keys(RAMPS) as [RampName, ...RampName[]];

/** `colour` is a cloud's own, or the layer's under a light. */
export const SHADINGS = ["colour", "height", "intensity", "class"] as const;
export type Shading = (typeof SHADINGS)[number];

export const CLASS_LIMITS = { least: 2, most: 9 };

export type Colouring =
  /** Each feature's own colour, else the layer's. */
  | { by: "file" }
  | { by: "layer" }
  | { by: "category"; column: ColumnKey; colours?: [value: string, colour: string][] }
  | { by: "range"; column: ColumnKey; classes: number; breaks: "equal" | "quantile"; ramp: RampName };

export interface LayerStyle {
  visible: boolean;
  colour: string;
  labels: ColumnKey[];
  /** A name hides that group, and those whose paths go on from it with `/`. */
  hiddenGroups?: string[];
  opacity?: number;
  shading?: Shading;
  hiddenClasses?: number[];
  /** Greater lies on top. Layers without one lie above the rest, the newest on top. */
  order?: number;
  /** Left out: as in the file. */
  colouring?: Colouring;
  /** `2024-05-03`. Without one, the day on which the layer was made. */
  surveyDate?: string | null;
  /** Dates each feature. Left out: the first column of dates. Null: none. */
  timeColumn?: ColumnKey | null;
}

/** Bottom first, of layers that come oldest first. */
export function inDrawingOrder<Styled extends { style: LayerStyle }>(layers: Styled[]): Styled[] {
  const orderOf = ({ style }: Styled) => style.order ?? Number.MAX_VALUE;
  return layers.toSorted((a, b) => orderOf(a) - orderOf(b));
}

/** The new orders that move one of `stack` (bottom first) to another place. Once all have one, a move changes one. */
export function ordersAfterMove<Styled extends { style: LayerStyle }>(stack: Styled[], from: number, to: number) {
  const moved = stack.toSpliced(from, 1).toSpliced(to, 0, stack[from]!);
  if (stack.every(({ style }) => style.order !== undefined)) {
    const [below, above] = [moved[to - 1]?.style.order, moved[to + 1]?.style.order];
    const order = below === undefined ? (above ?? 1) - 1 : above === undefined ? below + 1 : (below + above) / 2;
    if (order !== below && order !== above) return [{ layer: stack[from]!, order }];
  }
  return moved.map((layer, order) => ({ layer, order })).filter(({ layer, order }) => layer.style.order !== order);
}

type Spot = [east: number, north: number];

/** A symbol fits the square from -1 to 1 around its point. The map, the printed plan and DXF blocks all draw these. */
export type Stroke = { path: Spot[]; filled?: true } | { centre: Spot; radius: number; filled?: true };

const path = (...numbers: number[]): { path: Spot[] } => ({
  path: Array.from({ length: numbers.length / 2 }, (_, i) => [numbers[2 * i]!, numbers[2 * i + 1]!]),
});
const circle = (radius: number, east = 0, north = 0) => ({ centre: [east, north] as Spot, radius });

const DOT = { ...circle(0.16), filled: true } as const;
const SQUARE = path(-0.8, -0.8, 0.8, -0.8, 0.8, 0.8, -0.8, 0.8, -0.8, -0.8);
const cross = (reach: number) => [path(-reach, -reach, reach, reach), path(-reach, reach, reach, -reach)];
const plus = (reach: number) => [path(-reach, 0, reach, 0), path(0, -reach, 0, reach)];

/** Names are stored: append only. */
export const SYMBOLS = {
  dot: [{ ...circle(0.35), filled: true }],
  plus: plus(0.8),
  cross: cross(0.6),
  circle: [circle(0.8)],
  square: [SQUARE],
  diamond: [path(0, -1, 1, 0, 0, 1, -1, 0, 0, -1)],
  control: [path(-0.87, -0.5, 0.87, -0.5, 0, 1, -0.87, -0.5), DOT],
  benchmark: [circle(0.8), ...cross(0.566)],
  marker: [circle(0.8), DOT],
  manhole: [circle(0.9), circle(0.55)],
  drain: [SQUARE, ...[-0.4, 0, 0.4].map((east) => path(east, -0.8, east, 0.8))],
  valve: [path(-0.9, -0.55, 0.9, 0.55, 0.9, -0.55, -0.9, 0.55, -0.9, -0.55)],
  hydrant: [circle(0.5), path(-1, 0, -0.5, 0), path(0.5, 0, 1, 0), path(0, 0.5, 0, 1)],
  pole: [{ ...circle(0.4), filled: true }, path(-1, 0, 1, 0)],
  lamp: [circle(0.4), ...plus(1), ...cross(0.6)],
  sign: [DOT, path(0, 0, 0, 0.4), path(-0.6, 0.4, 0.6, 0.4, 0.6, 1, -0.6, 1, -0.6, 0.4)],
  tree: [DOT, circle(0.9), path(0, 0.45, 0, 0.9), path(-0.39, -0.23, -0.78, -0.45), path(0.39, -0.23, 0.78, -0.45)],
  conifer: [DOT, path(0, 0, 0, 1), path(-0.6, 0.15, 0, 0.6, 0.6, 0.15), path(-0.45, 0.6, 0, 1, 0.45, 0.6)],
  bush: [DOT, circle(0.25, 0, 0.65), circle(0.25, -0.56, -0.33), circle(0.25, 0.56, -0.33)],
} satisfies Record<string, Stroke[]>;

export type SymbolName = keyof typeof SYMBOLS;
export const SYMBOL_NAMES = Object.keys(SYMBOLS) as [SymbolName, ...SymbolName[]];

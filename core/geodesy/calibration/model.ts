export const METHODS = [4, 7] as const;
export const HEIGHT_FITS = ["none", "constant", "plane", "quadratic"] as const;

/** What is solved for. */
export interface Model {
  method: (typeof METHODS)[number];
  heights: (typeof HEIGHT_FITS)[number];
}

export const LEAST_PAIRS: Record<Model["method"], number> = { 4: 2, 7: 3 };

/** Each term takes one point. */
export const HEIGHT_TERMS: Record<Model["heights"], number> = { none: 0, constant: 1, plane: 3, quadratic: 6 };

/** Seven parameters lift and tilt the heights too. */
export const leastHeights = ({ method, heights }: Model): number =>
  Math.max(HEIGHT_TERMS[heights], method === 7 ? LEAST_PAIRS[7] : 0);

export const PLOT_LABELS = ["name", "code", "height"] as const;
export type PlotLabel = (typeof PLOT_LABELS)[number];

export const LEAST_PLOT_SCALE = 1;
export const MOST_PLOT_SCALE = 1_000_000;
export const MOST_HEIGHT_DECIMALS = 4;

/** How a drawing is to look on paper. */
export interface Plot {
  /** 500 for 1:500. Left out: one at which the labels of evenly spread points stay clear of each other. */
  scale?: number;
  /** Left out: all of them. */
  labels?: PlotLabel[];
  /** Of height labels. Left out: `usualHeightDecimals`. */
  heightDecimals?: number;
}

/** Millimetres, or hundredths of a foot. */
export const usualHeightDecimals = (inFeet: boolean): number => (inFeet ? 2 : 3);

/** Reads `500`, `1:500`, `1/2 000` or `1"=40'`. Null for anything else, or out of range. */
export function parsePlotScale(text: string): number | null {
  const tight = text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s|,(?=\d{3}\b)/g, "");
  const [, inFeet] = /^1(?:"|”|in|′′)=(\d+(?:\.\d+)?)(?:'|’|′|ft)$/.exec(tight) ?? [];
  // A point before three digits may part the thousands, so it is not taken.
  const [, ratio] = /^(?:1[:/])?(\d+(?:\.\d{1,2})?)$/.exec(tight) ?? [];
  const scale = inFeet ? 12 * Number(inFeet) : Number(ratio);
  return scale >= LEAST_PLOT_SCALE && scale <= MOST_PLOT_SCALE ? scale : null;
}

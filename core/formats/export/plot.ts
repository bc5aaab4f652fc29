export const PLOT_LABELS = ["name", "code", "height"] as const;
export type PlotLabel = (typeof PLOT_LABELS)[number];

export const LEAST_PLOT_SCALE = 1;
export const MOST_PLOT_SCALE = 1_000_000;

/** How a drawing is to look on paper. */
export interface Plot {
  /** 500 for 1:500. Left out: one at which the labels of evenly spread points stay clear of each other. */
  scale?: number;
  /** Left out: all of them. */
  labels?: PlotLabel[];
}

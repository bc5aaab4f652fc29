/** Lengths are in metres, whatever the project's unit. */
export interface Tolerances {
  /** The worst solution that passes. */
  solution: "fixed" | "float" | "differential" | "single";
  horizontalRms: number;
  verticalRms: number;
  pdop: number;
  /** The fewest. */
  satellites: number;
  /** In seconds. */
  age: number;
  repeatHorizontal: number;
  repeatVertical: number;
  /** How far a point may lie above or below all its neighbours. */
  spike: number;
  baseMove: number;
  controlHorizontal: number;
  controlVertical: number;
}

const TOPOGRAPHY: Tolerances = {
  solution: "fixed",
  horizontalRms: 0.03,
  verticalRms: 0.05,
  pdop: 4,
  satellites: 6,
  age: 10,
  repeatHorizontal: 0.05,
  repeatVertical: 0.07,
  spike: 1.5,
  baseMove: 0.01,
  controlHorizontal: 0.04,
  controlVertical: 0.06,
};

/** Starting points from common practice. They claim no conformity to any standard. */
export const TOLERANCE_PRESETS = {
  control: {
    ...TOPOGRAPHY,
    horizontalRms: 0.015,
    verticalRms: 0.025,
    pdop: 3,
    satellites: 8,
    age: 5,
    baseMove: 0.005,
    repeatHorizontal: 0.02,
    repeatVertical: 0.03,
    controlHorizontal: 0.02,
    controlVertical: 0.03,
  },
  topography: TOPOGRAPHY,
  mapping: {
    ...TOPOGRAPHY,
    solution: "float",
    horizontalRms: 0.3,
    verticalRms: 0.5,
    pdop: 6,
    satellites: 5,
    age: 30,
    spike: 3,
    repeatHorizontal: 0.5,
    repeatVertical: 0.8,
    baseMove: 0.1,
    controlHorizontal: 0.5,
    controlVertical: 0.8,
  },
} as const satisfies Record<string, Tolerances>;

export const DEFAULT_TOLERANCES = TOPOGRAPHY;

import type { StyleSpecification } from "maplibre-gl";

/** Invisible layers that fix the drawing order, whatever order the real ones mount in. Bottom first. */
export const SLOTS = {
  ground: "slot-ground",
  outline: "slot-outline",
  streets: "slot-streets",
  grid: "slot-grid",
  footprints: "slot-footprints",
  labels: "slot-labels",
  dots: "slot-dots",
  marks: "slot-marks",
  overMarks: "slot-over-marks",
  top: "slot-top",
};

export const EMPTY_STYLE: StyleSpecification = {
  version: 8,
  sources: {},
  transition: { duration: 0 },
  layers: Object.values(SLOTS).map((id) => ({ id, type: "background", layout: { visibility: "none" } })),
};

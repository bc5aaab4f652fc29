import { tableOf } from "#tests/core/survey/support.ts";

export const GRID = { system: null, geographic: false };

/** Corners are `[east, north, join?, height?]`. */
export const verticesOf = (corners) =>
  corners.map(([east, north, join, height = null]) => ({ east, north, height, join }));

export const figure = (name, shape, corners) => ({
  shape,
  name,
  code: "",
  attributes: {},
  vertices: verticesOf(corners),
});

export const numbered = (features, attributes = []) =>
  tableOf(
    features.map((feature, i) => ({ ...feature, id: i + 1 })),
    attributes,
  );

export const box = (west, south, east, north, join?) => [
  [west, south, join],
  [east, south],
  [east, north],
  [west, north],
  [west, south],
];

export const circle = (east, north, radius) => [
  [east - radius, north],
  [east, north + radius, "arcMiddle"],
  [east + radius, north],
  [east, north - radius, "arcMiddle"],
  [east - radius, north],
];

import { parseSystem } from "#core/geodesy/parse-system.ts";
import { FeatureTableBuilder } from "#core/survey/feature-table-builder.ts";
import { EXACT } from "#core/survey/features.ts";

export const [EAST, NORTH] = [502_000, 4_543_000];

/** A feature's `at` lists `[east, north, height, join]` from `origin`. `columns` are types by name. */
export function shapeLayer(
  features,
  { system = "4547", name = "Site", columns = {}, origin = [EAST, NORTH], ...more } = {},
) {
  const builder = new FeatureTableBuilder([]);
  for (const [column, type] of Object.entries(columns)) builder.addColumn(column, type);
  features.forEach(({ at, ...feature }, i) => {
    const vertices = at.map(([east, north, height = null, join]) => ({
      east: origin[0] + east,
      north: origin[1] + north,
      height,
      join,
      decimals: [EXACT, EXACT, EXACT],
    }));
    builder.add({ id: i + 1, name: "", code: "", attributes: {}, ...feature, vertices });
  });
  const parsed = typeof system === "string" ? parseSystem(system) : system;
  const coordinates = parsed?.kind === "geographic" ? "geographic" : "grid";
  return { name, table: builder.finish(), coordinates, system: parsed, ...more };
}

/** Anticlockwise. */
export const square = (east, north, side, height?, join?) =>
  [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 1],
    [0, 0],
  ].map(([x, y], i) => [east + x * side, north + y * side, height, i === 0 ? join : undefined]);

const COLUMNS = { 备注: "text", depth: "number", count: "number", seen: "date" };

export const POINT = {
  shape: "point",
  name: "控制点1",
  code: "Репер",
  attributes: { 备注: "道路 & <Дорога>", depth: "1.25", count: "7", seen: "2024-02-29" },
  at: [[10.123456789, 20.5, 21.5]],
  look: { group: "Опора", colour: "#ff0000", symbol: "control" },
};
export const LINE = {
  shape: "line",
  name: "Бордюр",
  attributes: { 备注: "路缘", depth: "-3" },
  at: [
    [0, 0, 1],
    [30, 0, 2],
    [30, 40, 3.5],
    [50, 0, 4, "newPart"],
    [60, 0, 5],
  ],
  look: { group: "Roads/Kerbs", colour: "#123456", weight: 0.35, dashes: [2, 1] },
};
/** Its hole runs the same way as its outer ring, and its second part the other way. */
export const AREA = {
  shape: "area",
  name: "地块",
  at: [
    ...square(100, 0, 40, 5),
    ...square(110, 10, 10, 5, "newHole"),
    ...square(200, 0, 10, 5)
      .reverse()
      .map(([x, y, z], i) => [x, y, z, i === 0 ? "newPart" : undefined]),
  ],
  look: { group: "宗地", colour: "ink", fill: "#00ff0080" },
};
/** A half circle of radius 50 around 0, 100, clockwise. */
export const ARC = {
  shape: "arc",
  name: "curve",
  at: [
    [-50, 100, 7],
    [0, 150, 7, "arcMiddle"],
    [50, 100, 7],
  ],
};
/** 2 high, reading northward. */
export const TEXT = {
  shape: "text",
  name: "河 Река",
  at: [
    [70, 70, 0.5],
    [68, 70, 0.5],
  ],
  look: { align: "centre", baseline: "top" },
};

export const everyShape = (options = {}) =>
  shapeLayer([POINT, LINE, AREA, ARC, TEXT], { columns: COLUMNS, ...options });

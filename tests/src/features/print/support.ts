import { readFile } from "node:fs/promises";
import { layerStyle } from "#core/contract/schemas/layers.ts";
import { parseSystem } from "#core/geodesy/parse-system.ts";
import { drawPlan } from "#src/features/print/plan/draw-plan.ts";
import { styled } from "#src/features/print/plan/styled.ts";
import { tableOf } from "#tests/core/survey/support.ts";

export const GRID = parseSystem("EPSG:4547");
export const CENTRE = { north: 3362400, east: 541200 };

/** Its vertices are so far north and east of the centre. */
export const feature = (shape: string, name: string, offsets: [number, number, string?][], look?: object) => ({
  shape,
  name,
  code: "",
  attributes: {},
  look,
  vertices: offsets.map(([north, east, join]) => ({
    north: CENTRE.north + north,
    east: CENTRE.east + east,
    height: 20,
    join,
  })),
});

export const layerOf = (features: object[], { style = {}, system = GRID, ...more } = {}) => ({
  name: "Topo",
  table: tableOf(features.map((each, i) => ({ id: i + 1, ...each }))),
  space: { system, geographic: system.kind === "geographic" },
  classes: null,
  rules: [],
  key: null,
  style: layerStyle.parse({ colour: "#ff0000", visible: true, labels: [], ...style }),
  shown: null,
  ...more,
});

const FIELDS = ["project", "system", "heights", "scale", "paper", "date", "sheet", "drawnBy"];

/** A4 lying at 1:1000, unless told otherwise. */
export async function planOf(layers: object[], { placing = {}, paper = {}, title = "Plan" } = {}) {
  const words = {
    language: "en-US",
    legend: "Legend",
    axes: { north: "N", east: "E" },
    crowded: "Crowded",
    block: { title, ...Object.fromEntries(FIELDS.map((name) => [name, [name, "x"]])) },
    bearings: { north: "N", gridNorth: "Grid north", scale: "1:n", units: [{ symbol: "m", length: 1 }], notes: [] },
  };
  const order = {
    paper: { size: "A4", upright: false, ...paper },
    placing: { system: GRID, centre: CENTRE, scale: 1000, rotation: 0, ...placing },
    grid: true,
    layers: layers.map(styled),
    words,
  };
  const { file, report } = await drawPlan(order, ({ path }) => readFile(`.${path}`));
  return { bytes: Buffer.from(await file.arrayBuffer()), report };
}

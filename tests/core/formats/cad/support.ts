import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { formatOfFileName } from "#core/formats/registry.ts";
import { flattenArcs } from "#core/survey/arcs.ts";
import { featureAt } from "#core/survey/feature-table.ts";
import { sourceOf } from "#tests/core/formats/read/support.ts";

export const fixture = (name) => readFileSync(`tests/fixtures/cad/${name}`);
/** What ezdxf makes of the fixtures: see make.py beside them. */
export const EXPECTED = JSON.parse(fixture("expected.json").toString());

const featuresOf = (table) => Array.from({ length: table.count }, (_, row) => featureAt(table, row));

export async function readDrawing(content, { name = "plan.dxf", encoding = "utf8", settings = {} } = {}) {
  const read = await formatOfFileName(name).loadVectorReader();
  const file = await read({ sources: [sourceOf(content, { name, encoding })], settings });
  const [layer] = file.layers;
  return {
    ...file,
    ...layer,
    notes: Object.fromEntries(file.notes.map(({ code, params }) => [params.type ?? code, params])),
    get features() {
      return featuresOf(layer.table);
    },
    get flattened() {
      return featuresOf(flattenArcs(layer.table, 1e-4, "grid"));
    },
  };
}

/** Tags written as `0 LINE|10 5.5`. */
export const tags = (...records) =>
  records
    .flatMap((record) => record.split("|"))
    .map((tag) => `${tag.replace(" ", "\r\n")}\r\n`)
    .join("");

const section = (name, records) =>
  records ? tags(`0 SECTION|2 ${name}`) + records.map((one) => tags(one)).join("") + tags("0 ENDSEC") : "";

export const dxf = (entities, { header, tables, blocks } = {}) =>
  section("HEADER", header) +
  section("TABLES", tables) +
  section("BLOCKS", blocks) +
  section("ENTITIES", entities) +
  tags("0 EOF");

export const block = (name, ...entities) => [`0 BLOCK|2 ${name}|10 0|20 0`, ...entities, "0 ENDBLK"].join("|");
export const LINE = "0 LINE|10 0|20 0|11 1|21 0";

export const places = ({ vertices }) =>
  vertices.map(({ east, north }) => [east, north].map((n) => Number(n.toFixed(9)) + 0));

export function segmentsOf(features) {
  const xyz = ({ east, north, height }) => [east, north, height ?? 0];
  return features
    .filter(({ shape }) => shape !== "text")
    .flatMap(({ vertices }) =>
      vertices.flatMap((to, i) => (i > 0 && to.join === "continue" ? [[xyz(vertices[i - 1]), xyz(to)]] : [])),
    );
}

function distanceTo([a, b], point) {
  const [run, reach] = [b, point].map((end) => end.map((n, k) => n - a[k]));
  const dot = (u, v) => u[0] * v[0] + u[1] * v[1] + u[2] * v[2];
  const part = Math.min(Math.max(dot(reach, run) / dot(run, run) || 0, 0), 1);
  return Math.hypot(...reach.map((n, k) => n - part * run[k]));
}

/** The same length of line through the same points in space, and the same texts. */
export function expectAsEzdxf(flattened, layer) {
  const { length, points, texts } = EXPECTED.layers[layer];
  const features = flattened.filter(({ look }) => look.group === layer);
  const segments = segmentsOf(features);
  const drawn = segments.reduce((sum, [a, b]) => sum + Math.hypot(a[0] - b[0], a[1] - b[1]), 0);
  expect(Math.abs(drawn - length), `${layer}: ${drawn} long`).toBeLessThanOrEqual(length * 5e-4);
  for (const point of points) {
    expect(Math.min(...segments.map((segment) => distanceTo(segment, point))), `${layer}: ${point}`).toBeLessThan(
      0.0025,
    );
  }
  const lettered = features
    .filter(({ shape }) => shape === "text")
    .map(({ name, vertices: [at, top] }) => {
      const [x, y] = [top.east - at.east, top.north - at.north];
      return [name, at.east, at.north, Math.hypot(x, y), (Math.atan2(-x, y) * 180) / Math.PI];
    });
  expect(lettered).toEqual(texts.map(([text, ...numbers]) => [text, ...numbers.map((n) => expect.closeTo(n, 4))]));
}

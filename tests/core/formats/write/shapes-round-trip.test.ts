import fc from "fast-check";
import { expect, test } from "vitest";
import { readImport } from "#core/formats/import-files.ts";
import { FORMATS } from "#core/formats/registry.ts";
import { sameCoordinates } from "#core/geodesy/known-systems.ts";
import { parseSystem } from "#core/geodesy/parse-system.ts";
import { sqlite } from "#server/platform/sqlite-files.ts";
import { featuresOf } from "#tests/core/survey/support.ts";
import { shapeLayer } from "./shapes.ts";
import { exported } from "./support.ts";

const BOTH_WAYS = FORMATS.filter(({ loadWriter, loadVectorReader, holds }) => loadWriter && loadVectorReader && !holds);

/** A system, a place in it, and the size of a step there. */
const SITES = [
  [parseSystem("4326"), [-70.65, -33.45], 1e-5],
  [parseSystem("4526"), [38_502_000, 3_380_000], 1],
  [parseSystem("2263"), [990_000, 200_000], 3],
  [
    parseSystem(
      "+proj=tmerc +lon_0=38.5 +x_0=2250000 +y_0=-5712900.566 +ellps=krass +towgs84=23.57,-140.95,-79.8,0,0.35,0.79,-0.22",
    ),
    [2_200_000, 470_000],
    1,
  ],
];

const PIECES = ["P", "01", "=1+1", "<b>", "&amp;", "点", "Репер", " ", ",", '"', "'", "\\", "😀", "]]>"];
const text = fc.array(fc.constantFrom(...PIECES), { maxLength: 4 }).map((some) => some.join("").trim());
const between = (min, max) => fc.integer({ min: 0, max: 999_983 }).map((n) => min + ((max - min) * n) / 999_983);
/** KML cannot tell a height of 0 from none. */
const height = between(-50.5, 8000);
const spot = fc.tuple(between(0, 500), between(0, 500), height);

/** Star-shaped around `east`, so that it never crosses itself, and either way round. */
const ring = (east, least, most) =>
  fc
    .tuple(fc.array(fc.tuple(between(least, most), height), { minLength: 4, maxLength: 7 }), fc.constantFrom(1, -1))
    .map(([arms, way]) =>
      [...arms, arms[0]].map(([reach, z], i) => {
        const angle = (way * 2 * Math.PI * (i % arms.length)) / arms.length;
        return [east + reach * Math.cos(angle), reach * Math.sin(angle), z];
      }),
    );
const polygon = (east) =>
  fc
    .tuple(ring(east, 50, 90), fc.array(ring(east, 5, 20), { maxLength: 1 }))
    .map(([outer, holes]) => [outer, ...holes]);
const joined = (parts) =>
  parts.flatMap((paths, part) =>
    paths.flatMap((path, nth) =>
      path.map((at, i) => [...at, i > 0 || part + nth === 0 ? "continue" : nth > 0 ? "newHole" : "newPart"]),
    ),
  );

const geometry = (mostPoints) =>
  fc.oneof(
    fc.array(spot, { minLength: 1, maxLength: mostPoints }).map((at) => ({ shape: "point", at })),
    fc
      .array(fc.array(spot, { minLength: 2, maxLength: 5 }), { minLength: 1, maxLength: 3 })
      .map((paths) => ({ shape: "line", at: joined(paths.map((path) => [path])) })),
    fc
      .tuple(polygon(100), fc.array(polygon(300), { maxLength: 1 }))
      .map(([first, more]) => ({ shape: "area", at: joined([first, ...more]) })),
  );
const attributes = fc.record({
  备注: text,
  depth: fc.option(
    fc.integer({ min: -99_999, max: 99_999 }).map((n) => `${n / 100}`),
    { nil: "" },
  ),
  seen: fc.constantFrom("", "2024-02-29", "1999-12-31"),
});

/** A feature's paths, each ring one way round whichever way it ran. */
function pathsOf({ shape, vertices }, asOutline) {
  const paths = [];
  for (const [i, { east, north, height: z, join }] of vertices.entries()) {
    if (i === 0 || (shape !== "point" && join !== "continue"))
      paths.push({ hole: join === "newHole" && !asOutline, at: [] });
    paths.at(-1).at.push(`${east} ${north} ${z}`);
  }
  return paths.map(({ hole, at }) => ({
    hole,
    at: shape === "area" && !asOutline && at[1] > at.at(-2) ? at.reverse() : at,
  }));
}

test("every GIS format that is written is also read", () => {
  expect(BOTH_WAYS.map(({ id }) => id).sort()).toEqual([
    "flatgeobuf",
    "geojson",
    "geopackage",
    "gpx",
    "kml",
    "kmz",
    "shapefile",
  ]);
});

test.each(BOTH_WAYS.map((format) => [format.id, format]))("%s comes back as it went out", async (id, format) => {
  const isGpx = id === "gpx";
  const feature = fc.record({
    geometry: geometry(isGpx ? 1 : 3),
    flat: fc.boolean(),
    name: text,
    code: text,
    attributes,
  });
  const site = fc.constantFrom(...(format.systems === "wgs84" && !format.takesLegacyCrs ? SITES.slice(0, 1) : SITES));
  const summary = (each) => ({
    name: each.name,
    code: each.code,
    shape: isGpx && each.shape === "area" ? "line" : each.shape,
    paths: pathsOf(each, isGpx),
    values: [
      each.attributes.备注 ?? "",
      each.attributes.depth ? Number(each.attributes.depth) : null,
      each.attributes.seen ?? "",
    ],
  });
  const inOrder = (features) => features.map(summary).sort((a, b) => parseInt(a.name) - parseInt(b.name));

  const property = fc.asyncProperty(
    site,
    fc.array(feature, { minLength: 1, maxLength: 6 }),
    async ([system, origin, step], list) => {
      const features = list.map(({ geometry: { shape, at }, flat, name, ...rest }, i) => ({
        ...rest,
        shape,
        name: `${i}:${name}`,
        at: at.map(([east, north, z, join]) => [east * step, north * step, flat ? null : z, join]),
      }));
      const layer = shapeLayer(features, { system, origin, columns: { 备注: "text", depth: "number", seen: "date" } });
      const { bytes } = await exported(id, [layer], { legacyCrs: true });
      const source = {
        name: `site.${format.extensions[0]}`,
        size: bytes.length,
        read: async (offset, length) => new Uint8Array(bytes.subarray(offset, offset + length)),
        stream: async function* () {
          yield bytes;
        },
      };
      const { review, layers } = await readImport({ sources: [source], settings: {}, sqlite });
      expect(review.refusal ?? null).toBeNull();
      expect(inOrder(layers.flatMap(({ table }) => featuresOf(table)))).toEqual(inOrder(featuresOf(layer.table)));
      expect(layers.every(({ placement }) => sameCoordinates(placement.system, system))).toBe(true);
    },
  );
  await fc.assert(property, { seed: 20_380, numRuns: 40 });
});

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { designOf } from "#core/survey/road/design.ts";
import { drawRoad } from "#core/survey/road/draw.ts";
import { readFile } from "#tests/core/formats/roads/support.ts";
import { exportedFile, gdalFeatures, positionsOf, projected, python } from "./support.ts";

const vector = (name) => readFileSync(`tests/fixtures/vectors/${name}`, "utf8");
const { road } = await readFile("road.xml", vector("road-highway.xml"));
const layers = [{ name: "Road", table: drawRoad(designOf(road)), coordinates: "grid", system: road.system }];
const onCentreLine = JSON.parse(vector("roads.json")).cases[0].stakes.filter(({ offset }) => offset === 0);

function distanceToLines([x, y], lines): number {
  const distances = lines.flatMap((line) =>
    line.slice(1).map(([toX, toY], at) => {
      const [fromX, fromY] = line[at];
      const [dx, dy] = [toX - fromX, toY - fromY];
      const part = Math.max(0, Math.min(1, ((x - fromX) * dx + (y - fromY) * dy) / (dx * dx + dy * dy || 1)));
      return Math.hypot(fromX + part * dx - x, fromY + part * dy - y);
    }),
  );
  return distances.reduce((a, b) => Math.min(a, b));
}

test("ezdxf finds a road's true arcs, with the file's centres, and its station labels", async () => {
  const { findings, entities } = python("audit-dxf.py", [await exportedFile("dxf", layers, { plot: { scale: 1000 } })]);
  const arc = (radius, east, north) => ({
    layer: "ROAD-CENTRE",
    radius: expect.closeTo(radius, 3),
    center: [expect.closeTo(east, 3), expect.closeTo(north, 3), 0],
  });
  expect(findings).toEqual([]);
  expect(entities.filter(({ type }) => type === "ARC")).toMatchObject([
    arc(595, 528_263.186782, 3_376_134.96213),
    arc(430, 529_261.52824, 3_375_885.015116),
  ]);
  const labels = entities
    .filter(({ type, layer }) => type === "TEXT" && layer === "ROAD-STATION")
    .map(({ text }) => text);
  expect(labels.join()).toBe("K1+900,K2+000,K2+100,K2+200,K2+300,K2+400,K2+500,K2+600,K2+700");
});

test("GDAL finds SciPy's stakes within a millimetre of a road's centre line, in DXF and in KML", async () => {
  const dxf = gdalFeatures(await exportedFile("dxf", layers), [
    "--config",
    "OGR_ARC_STEPSIZE",
    "0.01",
    "-where",
    "Layer = 'ROAD-CENTRE'",
  ]);
  const kml = gdalFeatures(await exportedFile("kml", layers), [], ["ROAD-CENTRE"]);
  for (const lines of [
    dxf.map(positionsOf),
    kml.map((feature) => projected("EPSG:4326", "EPSG:4547", positionsOf(feature))),
  ])
    for (const { north, east } of onCentreLine) expect(distanceToLines([east, north], lines)).toBeLessThan(0.001);
});

import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { run, scratchFile } from "./support.ts";

const { checks } = JSON.parse(readFileSync("tests/fixtures/calibration/answers.json", "utf8")).calibrations[0];
const tags = (terms) =>
  Object.entries(terms)
    .map(([name, value]) => `<${name}>${String(value)}</${name}>`)
    .join("");

/** The numbers that the script made the site with, before it added 4 mm of noise. */
const PLANE = {
  Type: "PlaneAdjustment",
  OriginNorth: 3374500,
  OriginEast: 528800,
  TranslationNorth: 10000 - 3374500,
  TranslationEast: 5000 - 528800,
  Rotation: (0.4 * 180) / Math.PI,
  ScaleFactor: 1.00004,
};
const PROJECTION = {
  Type: "TransverseMercator",
  CentralLatitude: 0,
  CentralLongitude: 114,
  FalseNorthing: 0,
  FalseEasting: 500000,
  Scale: 1,
};

function job({ plane = PLANE, projection = PROJECTION, points = checks.slice(0, 1) } = {}) {
  const reduced = points.map(([Longitude, Latitude, Height, North, East]) => {
    const [WGS84, Grid] = [tags({ Latitude, Longitude, Height }), tags({ North, East, Elevation: Height + 14.2 })];
    return tags({ Point: tags({ Name: "P", WGS84, Grid }) });
  });
  const CoordinateSystem = tags({
    Ellipsoid: tags({ EarthRadius: 6378137, Flattening: 1 / 298.257222101 }),
    Projection: tags(projection),
    HorizontalAdjustment: tags(plane),
    VerticalAdjustment: tags({
      Type: "InclinedPlane",
      OriginNorth: 10000,
      OriginEast: 5000,
      ConstantAdjustment: 14.2,
      SlopeNorthPerUnit: 2e-5,
      SlopeEastPerUnit: 0,
    }),
  });
  const body = tags({ Reductions: reduced.join(""), Environment: tags({ CoordinateSystem }) });
  return scratchFile("quay.jxl", `<JOBFile version="5.72">${body}</JOBFile>`);
}

const [longitude, latitude, height, north, east] = checks[1];
const into = (file) =>
  run(["transform", "--from", "4326", "--from-geoid", "ellipsoid", "--to", file], `${longitude} ${latitude} ${height}`);

it.each([1, -1])("converts by a job's calibration, whose rotation has the sign %d", async (sign) => {
  expect(
    (await into(job({ plane: { ...PLANE, Rotation: sign * PLANE.Rotation } }))).out.split(" ").map(Number),
  ).toEqual([
    expect.closeTo(east, 2),
    expect.closeTo(north, 2),
    expect.closeTo(height + 14.2 + 2e-5 * (north - 10000), 4),
  ]);
});

it("warns where the job has no point to check it on", async () => {
  expect((await into(job({ points: [] }))).err).toContain("no GNSS point to check");
});

it.each([
  [{ plane: { ...PLANE, Rotation: 22 } }, "misses the job's own points"],
  [{ projection: { ...PROJECTION, Type: "Krovak" } }, "uses “Krovak”, which is not supported"],
])("refuses a calibration that it cannot vouch for", async (parts, reason) => {
  expect(await into(job(parts))).toEqual({ status: 1, out: "", err: expect.stringContaining(reason) });
});

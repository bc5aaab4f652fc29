import { readFileSync } from "node:fs";
import { zipSync } from "fflate";
import { expect, it } from "vitest";
import { csvRows } from "#tests/core/formats/write/support.ts";
import { near } from "#tests/core/survey/surface/support.ts";
import { run, scratchFile } from "./support.ts";

const vector = (name) => `tests/fixtures/vectors/${name}`;
const terrain = (name) => `tests/fixtures/terrain/${name}`;
const { cases } = JSON.parse(readFileSync(vector("volumes.json"), "utf8"));

async function figuresOf(...args: string[]) {
  const { status, out, err } = await run(["volume", ...args, "--json"]);
  expect(status, err).toBe(0);
  return JSON.parse(out);
}

it.each(cases)(
  "agrees with the overlay of $surface on $level or $against",
  async ({ surface, level, against, ...answer }) => {
    const base = against ? ["--against", vector(against)] : ["--level", String(level)];
    expect(await figuresOf(vector(surface), ...base)).toMatchObject(near(answer, 3));
  },
);

/** A pyramid of 800 on a base at 10, with a tree and a pole. */
const pile = () =>
  scratchFile(
    "pile.csv",
    `Name,Northing,Easting,Elevation,Code
1,3375600,528400,10,TOE
2,3375600,528420,10,TOE
3,3375620,528420,10,TOE
4,3375620,528400,10,TOE
5,3375610,528410,16,TOP
6,3375605,528404,25,Tree2
7,3375615,528404,25,POLE
`,
  );
const GROUND = ["--without", "tree, Pole"];
const geojson = (geometry) =>
  Buffer.from(
    JSON.stringify({
      type: "FeatureCollection",
      crs: { type: "name", properties: { name: "EPSG:4547" } },
      features: [{ type: "Feature", properties: { name: "Sand" }, geometry }],
    }),
  );
const square = (from, to) =>
  geojson({
    type: "Polygon",
    coordinates: [
      [
        [from, from],
        [to, from],
        [to, to],
        [from, to],
        [from, from],
      ].map(([x, y]) => [528_400 + x, 3_375_600 + y]),
    ],
  });
const MARK = geojson({ type: "Point", coordinates: [528_400, 3_375_600] });

it("weighs a stockpile from its toe, and writes the report", async () => {
  const [boundary, report] = [scratchFile("toe.geojson", square(0, 20)), scratchFile("report.csv")];
  const order = [pile(), ...GROUND, "--crs", "EPSG:4547", "--toe", "--boundary", boundary, "--density", "1.6"];
  expect(await figuresOf(...order, "--report", report)).toMatchObject({
    ...near({ net: 800, tonnes: 1280 }, 3),
    unit: "metre",
  });
  expect(csvRows(readFileSync(report, "utf8"))[1]).toEqual([
    "Sand",
    "800.00",
    "0.00",
    "800.00",
    "1280.0",
    "400.00",
    "0.0",
  ]);
  expect((await run(["volume", ...order, "--language", "ru-RU"])).out).toMatch(/Выемка, м³[^]*Sand +800\.00/);
});

it("gives cubic yards for feet, and says why a file with no system has no tonnes", async () => {
  const order = ["volume", pile(), ...GROUND, "--level", "10", "--density", "2"];
  expect((await run(order)).err).toMatch(/no tonnes/);
  expect((await run([...order, "--crs", "EPSG:4547", "--unit", "foot"])).out).toMatch(/yd³[^]*29\.63 +45\.3/);
});

it("finds boundaries beside layers that have none", async () => {
  const boundary = scratchFile("site.zip", zipSync({ "marks.geojson": MARK, "toe.geojson": square(5, 15) }));
  expect(await figuresOf(pile(), ...GROUND, "--level", "13", "--boundary", boundary)).toMatchObject(
    near({ cut: 100, fill: 0 }),
  );
  const refused = await run(["volume", pile(), "--level", "13", "--boundary", scratchFile("marks.geojson", MARK)]);
  expect(refused).toMatchObject({ status: 1, err: expect.stringContaining("no such area") });
});

it("measures a cloud without its noise, and an elevation model against it", async () => {
  const cloud = terrain("plane-1.2.laz");
  expect(await figuresOf(cloud, "--level", "20")).toMatchObject(near({ cut: 12 * 0.275, area: 12 }));
  expect((await figuresOf(cloud, "--level", "20", "--classes", "2,7")).cut).toBeGreaterThan(30);
  // The same plane, begun 0.123 and 0.456 further west and south.
  expect(await figuresOf(cloud, "--against", terrain("heights.tif"))).toMatchObject(
    near({ cut: 0, fill: (4 - 0.127) * 3 * 0.0351 }, 4),
  );
});

it("works points in degrees on the grid that is named", async () => {
  // The corners of the pile's base, from `gdaltransform -s_srs EPSG:4547 -t_srs EPSG:4490`.
  const degrees = scratchFile(
    "base.csv",
    `Name,Longitude,Latitude,Height
1,114.2958365716,30.5001899176,10
2,114.2960449048,30.5001894446,10
3,114.2960454512,30.5003698484,10
4,114.2958371175,30.5003703214,10
`,
  );
  const order = [degrees, "--crs", "EPSG:4490", "--level", "8"];
  expect(await run(["volume", ...order])).toMatchObject({ status: 1, err: expect.stringContaining("--to-crs") });
  expect(await figuresOf(...order, "--to-crs", "EPSG:4547")).toMatchObject(near({ cut: 800, area: 400 }, 2));
});

it("goes by --to-crs for a file that is on another grid", async () => {
  // Web Mercator's areas are 35 % too large here. The corners are the same, taken to EPSG:3857.
  const path = scratchFile(
    "base.csv",
    `Name,Easting,Northing,Height
1,12723354.32694,3568007.99265,10
2,12723377.51849,3568007.93155,10
3,12723377.57931,3568031.23916,10
4,12723354.38772,3568031.30026,10
`,
  );
  expect(await figuresOf(path, "--crs", "EPSG:3857", "--to-crs", "EPSG:4547", "--level", "8")).toMatchObject(
    near({ area: 400 }, 2),
  );
  // A file's own surface goes there too.
  const feet = "+proj=tmerc +lon_0=114 +x_0=38500000 +ellps=GRS80 +units=ft";
  const moved = await figuresOf(vector("surface-ground.xml"), "--crs", "EPSG:4547", "--to-crs", feet, "--level", "0");
  expect(moved).toMatchObject({ unit: "foot", ...near({ area: 9600 / 0.3048 ** 2 }, 1) });
});

it.each([
  [[], 2, /one of --level, --against and --toe/],
  [["--level", "1", "--toe"], 2, /one of/],
  [["--toe"], 2, /needs --boundary/],
  [["--level", "high"], 2, /Use a number/],
  [["--against", terrain("lzw-alpha.tif")], 1, /none of them/],
  [["--against", "nowhere.xml"], 1, /nowhere\.xml/],
])("refuses %j", async (args, status, message) => {
  expect(await run(["volume", vector("surface-ground.xml"), ...args])).toEqual({
    status,
    out: "",
    err: expect.stringMatching(message),
  });
});

it("does not write its report over an input", async () => {
  const path = pile();
  expect((await run(["volume", path, "--level", "10", "--report", path])).status).toBe(1);
  expect(readFileSync(path, "utf8")).toContain("Tree2");
});

it("inspects a cloud, and does not convert it", async () => {
  const { layers } = JSON.parse((await run(["inspect", terrain("plane-1.4.las"), "--json"])).out);
  expect(layers).toMatchObject([{ kind: "cloud", count: 20 }]);
  expect(await run(["convert", terrain("plane-1.4.las"), scratchFile("out.csv")])).toMatchObject({
    status: 1,
    err: expect.stringContaining("not converted"),
  });
});

import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { run, scratchFile } from "./support.ts";

const fixture = (name) => `tests/fixtures/calibration/${name}`;
const { calibrations } = JSON.parse(readFileSync(fixture("answers.json"), "utf8"));
const [HEADER, ...ROWS] = readFileSync(fixture("site.csv"), "utf8").trim().split("\n");
const within1mm = (numbers) => numbers.map((number) => expect.closeTo(number, 3));
const numbersIn = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => line.split(" ").map(Number));

/** The site's pairs, each as `[name, lat, lon, h, north, east, elevation]` and changed by `change`. */
function sitePairs(change = (row) => row, rows = ROWS) {
  const cells = rows.map((row) => row.split(",").map((cell, at) => (at === 0 ? cell : Number(cell))));
  return scratchFile("pairs.csv", [HEADER, ...cells.map((row, at) => change(row, at).join())].join("\n"));
}
const calibrate = (file, ...options) => run(["calibrate", file, "--crs", "4547", "--method", "4", ...options]);
const spoil = (name, column, metres) => (row) => (row[0] === name ? row.with(column, row[column] + metres) : row);

describe.each(calibrations)("$method parameters, with heights fitted as $heights", (answer) => {
  const { file, crs, method, heights, scale, residuals, checks } = answer;
  const call = ["calibrate", fixture(file), "--crs", crs, "--method", `${method}`, "--height", heights];

  it("agree with NumPy's least squares", async () => {
    const applied = checks.flatMap(([longitude, latitude, height]) => [
      "--apply",
      `${latitude},${longitude},${height}`,
    ]);
    const report = JSON.parse((await run([...call, ...applied, "--json"])).out);
    expect(report.scale).toBeCloseTo(scale, 8);
    expect(report.residuals.map(({ north, east, vertical }) => [north, east, vertical])).toEqual(
      residuals.map(within1mm),
    );
    expect(report.applied.map(Object.values)).toEqual(checks.map((check) => within1mm(check.slice(3))));
  });

  it("are saved as a system that converts both ways", async () => {
    const saved = scratchFile("site.json");
    await run([...call, "--save", saved]);
    const [longitude, latitude, height, north, east, elevation] = checks[0];
    const there = ["transform", "--from", "4326", "--from-geoid", "ellipsoid", "--to", saved];
    expect(numbersIn((await run(there, `${longitude} ${latitude} ${height}`)).out)).toEqual([
      within1mm([east, north, elevation]),
    ]);
    const back = ["transform", "--from", saved, "--to", "4326", "--to-geoid", "ellipsoid"];
    expect(numbersIn((await run(back, `${east} ${north} ${elevation}`)).out)).toEqual([
      [expect.closeTo(longitude, 8), expect.closeTo(latitude, 8), expect.closeTo(height, 3)],
    ]);
  });
});

it.each([
  ["plan", 4],
  ["height", 6],
])("names a blunder in %s, and leaves it out on request", async (part, column) => {
  const pairs = sitePairs(spoil("CP4", column, 0.4));
  const found = await calibrate(pairs, "--height", "plane", "--json");
  expect(JSON.parse(found.out).suspects).toEqual(["CP4"]);
  expect(found.err).toMatch(new RegExp(`“CP4” is a likely blunder.* 0\\.(39|4)\\d+ m in ${part}`));

  const { suspects, residuals } = JSON.parse(
    (await calibrate(pairs, "--height", "plane", "--exclude", "cp4", "--json")).out,
  );
  expect(suspects).toEqual([]);
  expect(residuals[3]).toMatchObject({ used: false, [part === "plan" ? "north" : "vertical"]: expect.closeTo(0.4, 1) });
});

it("warns of no redundancy, and of a position outside the control", async () => {
  const { status, err } = await calibrate(sitePairs(undefined, ROWS.slice(0, 2)), "--apply", "30.6,114.3,20");
  expect(status).toBe(0);
  expect(err).toContain("No redundancy");
  expect(err).toContain("outside the control");
  expect((await calibrate(sitePairs(), "--height", "plane", "--apply", "30.49,114.3,20")).err).toBe("");
});

const alongMeridian = ([name], at) => [name, 30.48 + at * 0.001, 114, 20, 3373000 + at * 110.86, 500000, 34];
it.each([
  ["Too few control points", () => [sitePairs(undefined, ROWS.slice(0, 1))]],
  ["coincident", () => [sitePairs(undefined, [...ROWS, ROWS[0].replace("CP1", "CP10")])]],
  ["7 parameters could turn freely", () => [sitePairs(alongMeridian), "--method", "7"]],
  ["the slope across their line", () => [sitePairs(alongMeridian), "--height", "plane"]],
  ["needs at least 6", () => [sitePairs(undefined, ROWS.slice(0, 5)), "--height", "quadratic"]],
  ["north and east are probably swapped", () => [sitePairs((row) => row.with(4, row[5]).with(5, row[4]))]],
  ["listed twice", () => [sitePairs((row) => row.with(0, "CP"))]],
  ["cannot be read", () => [sitePairs((row, at) => (at === 3 ? row.with(4, "12o4.5") : row))]],
])("refuses control with the reason: %s", async (reason, call) => {
  expect(await calibrate(...call())).toEqual({ status: 1, out: "", err: expect.stringContaining(reason) });
});

it("reads the pairs as a Russian spreadsheet saves them", async () => {
  const rows = ROWS.map((row) => row.replaceAll(",", ";").replaceAll(".", ","));
  const saved = [
    "\uFEFFКалибровка;;;;;;",
    "",
    "Имя;Широта;Долгота;Эллипсоидальная высота;Север;Восток;Отметка",
    ...rows,
  ];
  const { out } = await calibrate(scratchFile("пары.csv", saved.join("\r\n")), "--height", "constant", "--json");
  expect(JSON.parse(out).residuals.map(({ north, east, vertical }) => [north, east, vertical])).toEqual(
    calibrations[0].residuals.map(within1mm),
  );
});

it("places a file on the site's grid, and never passes that grid off as its projection", async () => {
  const saved = scratchFile("site.json");
  await calibrate(sitePairs(), "--save", saved);
  const [longitude, latitude, , north, east] = calibrations[0].checks[0];
  const points = scratchFile("points.csv", `Name,Northing,Easting\nP,${north},${east}\n`);
  const [json, shapes] = [scratchFile("out.geojson"), scratchFile("out.shp")];
  await run(["convert", points, json, "--crs", saved]);
  expect(JSON.parse(readFileSync(json, "utf8")).features[0].geometry.coordinates).toEqual([
    expect.closeTo(longitude, 8),
    expect.closeTo(latitude, 8),
  ]);
  expect((await run(["convert", points, shapes, "--crs", saved])).err).toContain("calls it a local grid");
  expect(readFileSync(shapes.replace(/shp$/, "prj"), "utf8")).toMatch(/^LOCAL_CS/);
});

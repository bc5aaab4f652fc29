import { describe, expect, it } from "vitest";
import { pointsOf } from "#tests/core/survey/bulk/support.ts";
import { about, fixture, fixtures, imported, refusalOf } from "./support.ts";

/** As tests/fixtures/terrain/make.py has them. */
const plane = (across: number, up: number) =>
  Array.from({ length: across * up }, (_, nth) => {
    const [x, y, isNoise] = [nth % across, Math.floor(nth / across), nth % 10 === 7];
    const height = 20 + x / 10 + y / 20 + (isNoise ? 30 : 0);
    return [528_400.123 + x, 3_375_600.456 + y, height, x % 256, y, 200, isNoise ? 7 : 2, 1000 + x];
  });
const written = (points: number[][]) =>
  points.map((point) => point.map((value) => value.toFixed(6)).join(" ")).join("\n");

describe("LAS", () => {
  it.each([
    ["plane-1.2.las", 5, 4],
    ["plane-1.4.las", 5, 4],
    ["plane-1.2.laz", 5, 4],
    ["two-chunks-1.4.laz", 301, 200],
  ])("gives every point that laspy wrote to %s, in its system", async (name, across, up) => {
    const cloud = await imported(fixtures(name));
    expect(cloud).toMatchObject({ kind: "cloud", epsg: 4547, questions: [], manifest: { hasColour: true } });
    expect(cloud.manifest.classes).toEqual([
      [2, (9 * across * up) / 10],
      [7, (across * up) / 10],
    ]);
    expect(written(await pointsOf(cloud))).toBe(written(plane(across, up)));
  });

  it("brings heights in feet to the grid's metres", async () => {
    const cloud = await imported(fixtures("heights-in-feet.las"));
    expect(cloud.notes).toHaveProperty("featureHeightsConverted");
    expect((await pointsOf(cloud))[0].slice(0, 3)).toEqual(about([528_400.123, 3_375_600.456, (20 * 1200) / 3937]));
  });

  it("takes a unit that is named a foot for one, though its size is given as 1", async () => {
    const text = fixture("heights-in-feet.las").toString("latin1");
    const altered = text.replace(/(?<="US survey foot",)[\d.]+/, (size) => "1.".padEnd(size.length, "0"));
    expect(altered).not.toBe(text);
    const cloud = await imported({ "a.las": Buffer.from(altered, "latin1") });
    expect((await pointsOf(cloud))[0][2]).toBeCloseTo((20 * 1200) / 3937, 6);
  });

  it("goes by the points where the header's bounds are false", async () => {
    const { review, manifest } = await imported({ "a.las": fixture("plane-1.2.las").fill(0, 179, 227) });
    expect(review.bounds).toEqual(about([528_400.123, 3_375_600.456, 528_404.123, 3_375_603.456]));
    expect(manifest.outline[2]).toEqual(about([528_404.123, 3_375_603.456]));
  });

  it("questions a stated system that lies far from the project, and takes another", async () => {
    const project = { project: "EPSG:4548", footprint: [117.29, 30.49, 117.3, 30.51] };
    expect((await imported(fixtures("plane-1.2.las"), project)).questions).not.toEqual([]);
    expect(await imported(fixtures("plane-1.2.las"), { ...project, crs: "EPSG:4548" })).toMatchObject({
      epsg: 4548,
      questions: [],
    });
  });

  it.each(["plane-1.2.las", "plane-1.4.las", "plane-1.2.laz"])("refuses %s wherever it is cut", async (name) => {
    const bytes = fixture(name);
    // A LAZ ends in its table of chunks, whose last bytes are padding.
    for (let length = 4; length < bytes.length - 8; length += 23)
      expect(await refusalOf({ [name]: bytes.subarray(0, length) }), `at ${length}`).toMatch(
        /^file(CutShort|Damaged)$/,
      );
  });
});

describe("PLY", () => {
  const POINTS = plane(5, 4);
  const headerOf = (encoding, type = "double") =>
    `ply\nformat ${encoding} 1.0\ncomment 测站\nelement vertex 20\n${["x", "y", "z"].map((axis) => `property ${type} ${axis}\n`).join("")}` +
    `${["red", "green", "blue", "classification"].map((name) => `property uchar ${name}\n`).join("")}element face 0\nproperty list uchar int vertex_indices\nend_header\n`;
  const rows = POINTS.map((point) =>
    [...point.slice(0, 3).map((value) => value.toFixed(3)), ...point.slice(3, 7)].join(" "),
  );
  const ASCII = `${headerOf("ascii", "float")}${rows.join("\n")}\n`;
  function binary(order: "little" | "big", size = 8) {
    const body = POINTS.map((point) => {
      const numbers = Buffer.from((size === 8 ? Float64Array : Float32Array).from(point.slice(0, 3)).buffer);
      return Buffer.concat([order === "big" ? numbers.swap64() : numbers, Buffer.from(point.slice(3, 7))]);
    });
    return Buffer.concat([Buffer.from(headerOf(`binary_${order}_endian`, size === 8 ? "double" : "float")), ...body]);
  }

  it.each([
    ["text", ASCII],
    ["text from Windows", `\uFEFF${ASCII.replaceAll("\n", " \r\n")}\r\n`],
    ["text with no last line end", ASCII.trim()],
    ["text with decimal commas", headerOf("ascii") + rows.join("\n").replaceAll(".", ",")],
    ["little-endian numbers", binary("little")],
    ["big-endian numbers", binary("big")],
  ])("keeps the millimetres of %s", async (_, content) => {
    const cloud = await imported({ "a.ply": content }, { project: "EPSG:4547" });
    expect(cloud).toMatchObject({ kind: "cloud", epsg: 4547 });
    expect(written(await pointsOf(cloud))).toBe(written(POINTS.map((point) => point.with(7, 0))));
  });

  it("reads a text of several windows", async () => {
    const many = Array.from({ length: 40_000 }, (_, nth) => `${528_400 + nth}.125 3375600.250 20.500 1 2 3 2\n`);
    const points = await pointsOf(
      await imported({ "a.ply": headerOf("ascii").replace("20", "40000") + many.join("") }),
    );
    expect(written(points)).toBe(written(many.map((row) => [...row.trim().split(" ").map(Number), 0])));
  });

  it("warns that 32 bits cannot hold a grid's coordinates", async () => {
    expect((await imported({ "a.ply": binary("little", 4) })).notes["terrain.singlePrecision"]).toEqual({
      step: "0.250",
    });
  });

  it("leaves out a point with no position, and says so", async () => {
    const { manifest, notes } = await imported({ "a.ply": ASCII.replace(rows[3], "nan nan nan 0 0 0 0") });
    expect([manifest.count, notes["terrain.tally.unlevelled"]]).toEqual([19, { number: 1 }]);
  });

  it.each([
    ["a value too many in a row", ASCII.replace(rows[3], `${rows[3]} 9`), "terrain.plyRow"],
    ["a value too few in a row", `${ASCII.replace(rows[3], rows[3].slice(0, -2))}1 2 3\n`, "terrain.plyRow"],
    ["a text that is cut", ASCII.slice(0, -60), "fileCutShort"],
    ["numbers that are cut", binary("little").subarray(0, -1), "fileCutShort"],
    ["no heights", ASCII.replace("float z", "float w"), "fileDamaged"],
    ["another kind of file", "solid cube\n", "notThisFormat"],
  ])("refuses %s", async (_, content, code) => {
    expect(await refusalOf({ "a.ply": content })).toBe(code);
  });
});

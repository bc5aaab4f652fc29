import { execFileSync } from "node:child_process";
import { PNG } from "pngjs";
import { expect, it } from "vitest";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import { parseSystem } from "#core/geodesy/parse-system.ts";
import { gridFor } from "#src/features/print/plan/placing.ts";
import { feature, layerOf, planOf } from "#tests/src/features/print/support.ts";

const poppler = (tool: string, input: Buffer, ...args: string[]) =>
  execFileSync(tool, args, { input, maxBuffer: 2 ** 28 });
const MM_PER_POINT = 25.4 / 72;
const [RED, BLUE] = [0, 2];

/** The box, in millimetres, around the pixels that Poppler draws in a pure colour. Ten pixels are a millimetre. */
function inkOf(pdf: Buffer, channel = RED, frame = [218, 200]) {
  const ppm = poppler("pdftoppm", pdf, "-r", "254", "-");
  const [header, width] = /^P6\s(\d+) \d+\s255\s/.exec(ppm.toString("latin1", 0, 30));
  let [left, top, right, bottom, pixels] = [Infinity, Infinity, 0, 0, 0];
  for (let at = header.length, i = 0; at < ppm.length; at += 3, i++) {
    if (ppm[at + channel] < 230 || ppm[at + 1] > 128 || ppm[at + 2 - channel] > 128) continue;
    const [x, y] = [i % Number(width), Math.floor(i / Number(width))];
    // The legend has samples in the same colours.
    if (x > frame[0] * 10 || y > frame[1] * 10) continue;
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + 1), Math.max(bottom, y + 1)];
    pixels++;
  }
  return {
    left: left / 10,
    top: top / 10,
    width: (right - left) / 10,
    height: (bottom - top) / 10,
    area: pixels / 100,
  };
}

function wordsOf(pdf: Buffer) {
  const boxes = String(poppler("pdftotext", pdf, "-bbox", "-", "-")).matchAll(
    /<word xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)</g,
  );
  return [...boxes].map(([, ...parts]) => {
    const [left, top, right, bottom] = parts.slice(0, 4).map((points) => Number(points) * MM_PER_POINT);
    return { text: parts[4], left, right, x: (left + right) / 2, y: (top + bottom) / 2 };
  });
}

const SOLID = { fill: "solid", unoutlined: true };
const ring = (north: number, east: number, from = 0, join?: string) =>
  [
    [from, from, join],
    [from, east],
    [north, east],
    [north, from],
    [from, from],
  ] as never;
const within = (value: number, tolerance = 0.21) =>
  expect.toSatisfy((given: number) => Math.abs(given - value) <= tolerance);

it("prints 100 m at 1:1000 as 100 mm, where the grid's values say that it is", async () => {
  const { bytes } = await planOf([layerOf([feature("area", "", ring(50, 90, -10), SOLID)])]);
  const ink = inkOf(bytes);
  expect(ink).toMatchObject({ width: within(100), height: within(60) });
  expect(String(poppler("pdfinfo", bytes, "-"))).toMatch(/841\.89 x 595\.276 pts \(A4\)/);

  // A value is centred on its line, together with the axis's letter that stands before it.
  const words = wordsOf(bytes);
  const i = words.findIndex(({ text }) => text === "541250");
  expect((words[i - 1].left + words[i].right) / 2).toEqual(within(ink.left + 60));
  // The scale bar: its 20 m are 20 mm.
  const [zero, twenty] = ["0", "20"].map((text) => words.find((word) => word.text === text));
  expect(twenty.x - zero.x).toEqual(within(20, 0.05));
});

it("prints 200 ft at 1″ = 50′ as four inches, on a turned and upright sheet", async () => {
  const system = parseSystem("EPSG:2263");
  const layer = layerOf([feature("area", "", ring(100, 200), SOLID)], { system });
  const { bytes } = await planOf([layer], {
    placing: { system, scale: 600, rotation: 90 },
    paper: { size: "A3", upright: true },
  });
  expect(inkOf(bytes, RED, [290, 345])).toMatchObject({ width: within(50.8), height: within(101.6) });
});

it("prints degrees in their UTM zone", async () => {
  // By PROJ, the corners of a 100 m by 50 m rectangle in EPSG:32637 from north 6180000, east 410000.
  const corners = [
    [55.757304737, 37.5658670103],
    [55.7573233168, 37.567459932],
    [55.7577724413, 37.5674434665],
    [55.7577538612, 37.5658505266],
  ];
  const vertices = [...corners, corners[0]].map(([north, east]) => ({ north, east, height: null }));
  const { system } = gridFor(WGS84, vertices[0]);
  const layer = layerOf([{ ...feature("area", "", [], SOLID), vertices }], { system: WGS84 });
  const { bytes } = await planOf([layer], { placing: { system, centre: { north: 6180025, east: 410050 } } });
  expect([system.epsg, inkOf(bytes)]).toMatchObject([
    32637,
    { width: within(100), height: within(50), area: within(5000, 35) },
  ]);
});

it("keeps arcs round and holes open, and cuts what leaves the frame", async () => {
  const circle = [
    [0, 30],
    [30, 0, "arcMiddle"],
    [0, -30],
    [-30, 0, "arcMiddle"],
    [0, 30],
    ...ring(10, 10, -10, "newHole"),
  ];
  const road = feature(
    "line",
    "",
    [
      [-60, -9000],
      [-60, 9000],
    ],
    { colour: "#0000ff", weight: 1 },
  );
  const { bytes } = await planOf([layerOf([feature("area", "", circle as never, SOLID), road])]);
  expect(inkOf(bytes)).toMatchObject({ width: within(60), area: within(Math.PI * 900 - 400, 25) });
  // The frame of a lying A4 sheet is 199 mm wide.
  expect(inkOf(bytes, BLUE)).toMatchObject({ width: within(199, 0.4), height: within(1) });
});

it("gives a text its true height, and a picture its true place and way up", async () => {
  const png = new PNG({ width: 40, height: 40 });
  // Blue in its top left quarter.
  for (let i = 0; i < 1600; i++) png.data.writeUInt32BE(i % 40 < 20 && i < 800 ? 0x0000ffff : 0xffffffff, i * 4);
  const image = `data:image/png;base64,${PNG.sync.write(png).toString("base64")}`;
  const features = [
    feature("area", "", ring(40, 80), { image }),
    feature("text", "HHH", [
      [-30, 0],
      [-20, 0],
    ]),
  ];
  const { bytes } = await planOf([layerOf(features)]);
  const [text, blue] = [inkOf(bytes), inkOf(bytes, BLUE)];
  expect(text.height).toEqual(within(10));
  expect(blue).toMatchObject({ width: within(40), height: within(20), top: within(text.top - 60) });
});

it("embeds Chinese and Russian that read back, and says what it cannot print", async () => {
  const names = ["控制点甲", "Репер№7", "Ёлка", "鄞州塍", "⌀300", "ก"];
  const points = names.map((name, i) => feature("point", name, [[i * 10, 0]]));
  const { bytes, report } = await planOf([layerOf(points, { style: { labels: ["name"] } })], { title: "地形图 План" });
  const text = String(poppler("pdftotext", bytes, "-", "-"));
  for (const name of [...names.slice(0, 4), "Ø300", "地形图 План"]) expect(text).toContain(name);
  expect(report.missing).toBe("ก");
  const fonts = String(poppler("pdffonts", bytes, "-"))
    .trim()
    .split("\n")
    .slice(2);
  expect(fonts.filter((line) => !/yes yes yes/.test(line))).toEqual([]);
  expect(bytes.length).toBeLessThan(60_000);
});

it("lets no two labels overlap, and counts those that it leaves out", async () => {
  const points = Array.from({ length: 400 }, (_, i) =>
    feature("point", `P${1000 + i}`, [[(i % 20) * 4, Math.floor(i / 20) * 4]]),
  );
  const { bytes, report } = await planOf([layerOf(points, { style: { labels: ["name"] } })]);
  const labels = wordsOf(bytes).filter(({ text }) => /^P\d{4}$/.test(text));
  expect([labels.length > 50, labels.length + report.labelsLeftOut]).toEqual([true, 400]);
  // Their capitals are 1.6 mm high.
  const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && Math.abs(a.y - b.y) < 1.6;
  expect(labels.filter((a) => labels.some((b) => overlap(a, b)))).toEqual([]);
});

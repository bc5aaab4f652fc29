import { expect, it } from "vitest";
import { comma, GRID, HEADER, lines, PNEZD, POSITIONS, read } from "./support.ts";

const grouped = (number, mark) => number.replace(/\B(?=(\d{3})+\.)/g, mark);

it.each([
  [
    "Emlid Flow",
    "Name,Code,Easting,Northing,Elevation,Longitude,Latitude,Ellipsoidal height,Easting RMS,Northing RMS,Antenna height,Base easting,Base northing\n" +
      lines(({ p, n, e, z, d, b, l }) => `${p},${d},${e},${n},${z},${l},${b},8.1,0.01,0.01,2.134,528000.1,3375000.2`),
  ],
  [
    "LandStar, with the ellipsoidal height first",
    "Name,WGS84 B,WGS84 L,WGS84 H,Local N,Local E,Local H\n" +
      lines(({ p, n, e, z, b, l }) => `${p},${b},${l},8.1,${n},${e},${z}`),
  ],
  [
    "a Chinese controller's B, L, H, x, y, h",
    "点名,B,L,H,x,y,h\n" + lines(({ p, n, e, z, b, l }) => `${p},${b},${l},8.1,${n},${e},${z}`),
    { encoding: "gbk" },
  ],
  [
    "Trimble Access, with feature attributes",
    lines(({ p, n, e, z, d }, nth) => `${p},${n},${e},${z},${d}${nth === 1 ? ",TREE:Species,Oak" : ""}`),
  ],
  [
    "Leica, in fixed widths and east first",
    lines(({ p, n, e, z, d }) => `${p.padEnd(16)}${e.padStart(14)}${n.padStart(14)}${z.padStart(10)}  ${d}`),
  ],
  [
    "Leica Infinity, with grouped thousands",
    "Point Id\tPoint Role\tEasting [m]\tNorthing [m]\tOrtho. Height [m]\n" +
      lines(({ p, n, e, z }) => `${p}\tGNSS\t${grouped(e, ",")}\t${grouped(n, ",")}\t${z}`),
  ],
  ["Carlson, with inches in descriptions", lines(({ p, n, e, z }) => `${p},${n},${e},${z},IPF 1/2" REBAR`)],
  ["Civil 3D", "Point Number,Easting,Northing,Point Elevation\n" + lines(({ p, n, e, z }) => `${p},${e}m,${n}m,${z}m`)],
  [
    "AutoCAD's data extraction",
    "Count,Name,Position X,Position Y,Position Z\n" + lines(({ p, n, e, z }) => `1,${p},${e},${n},${z}`),
  ],
  ["CASS, with a count", "3\r\n" + lines(({ p, n, e, z }) => `${p},,${e},${n},${z}`), { name: "a.dat" }],
  ["CASS, typed with full-width commas", lines(({ p, n, e, z }) => `${p}，，${e}，${n}，${z}`), { name: "a.dat" }],
  ["a .dat that is not CASS", PNEZD, { name: "a.dat" }],
  [
    "Credo",
    lines(({ p, n, e, z }) => `${p} ${comma(`${n} ${e} ${z}`)} столб ЛЭП`),
    { name: "a.txt", encoding: "win1251" },
  ],
  [
    "a Russian schedule",
    "Каталог координат\n\n№ п/п;Номер точки;Координаты, м;;Отметка, м\n;;X;Y;\n1;2;3;4;5\n" +
      lines(({ p, n, e, z }, nth) => comma(`${nth + 1};${p};${grouped(n, "\u00a0")};${grouped(e, "\u00a0")};${z}`)) +
      "Итого точек: 3;;;;\n",
    { encoding: "win1251" },
  ],
  [
    "a Russian header of one letter each",
    "№;X;Y;H\n" + lines(({ p, n, e, z }) => comma(`${p};${n};${e};${z}`)),
    { encoding: "win1251" },
  ],
  [
    "a Chinese schedule",
    "控制点成果表,,,,\n序号,点号,坐标,,高程(m)\n,,X(m),Y(m),\n" +
      lines(({ p, n, e, z }, nth) => `${nth + 1},${p},${n},${e},${z}`) +
      ",平均,3375608.076,528411.378,21.637\n测量：张三,,复核：李四,,\n",
    { encoding: "gbk" },
  ],
  ["N as a counter", "N;Name;N;E;H\n" + lines(({ p, n, e, z }, nth) => `${nth + 1};${p};${n};${e};${z}`)],
  ["Excel's Unicode text", `\ufeff${(HEADER + PNEZD).replaceAll(",", "\t")}`, { encoding: "utf16be" }],
  ["Excel's hint", `sep=;\n${(HEADER + PNEZD).replaceAll(",", ";")}`],
  ["quoted decimal commas", lines(({ p, n, e, z }) => comma(`${p},"${n}","${e}","${z}"`))],
  ["old Mac line ends and Ctrl-Z", `${PNEZD.replaceAll("\n", "")}\x1a`],
  ["two files joined", HEADER + PNEZD.replace("P3", `${HEADER}P3`)],
])("reads %s", async (_, text, options) => {
  expect(await read(text, { crs: GRID, ...options })).toMatchObject({
    positions: POSITIONS,
    names: ["P1", "P2", "P3"],
    questions: [],
  });
});

it("does not take a station for a coordinate", async () => {
  const text = lines(({ n, e, z }, nth) => `${12_000 + nth * 20}.000,${n},${e},${z}`);
  expect(await read(text, { crs: GRID })).toMatchObject({ positions: POSITIONS, questions: [] });
});

it.each(["+proj=utm +zone=11 +datum=WGS84 +units=m", "EPSG:32611", "WGS84 UTM 11N"])(
  "takes the system of a ground control list from %s",
  async (system) => {
    const { review, positions, names } = await read(`${system}\n235000.5 3811000.5 12.5 36.5 22.5 a.jpg gcp1\n`);
    expect(review.placement).toMatchObject({ origin: "file", system: { epsg: 32611 } });
    expect([positions, names]).toEqual([[[3811000.5, 235000.5, 12.5]], ["gcp1"]]);
  },
);

it("keeps other columns as attributes, and text as text", async () => {
  const { features } = await read(
    `Point,N,E,Z,Code,Note,Note,\n001,3375600.25,528400.1,-1.50,'=1+1,"a, ""b""\nc",<b>,\n`,
    { crs: GRID },
  );
  expect(features[0]).toMatchObject({ name: "001", code: "=1+1", vertices: [{ height: -1.5, decimals: [2, 1, 2] }] });
  expect(features[0].attributes).toEqual({ Note: 'a, "b"\nc', "Note (2)": "<b>" });
});

it("reads in the encoding that the user chooses", async () => {
  const options = { encoding: "koi8-r", settings: { encoding: "koi8-r" } };
  expect((await read("т1,1000.5,2000.5\n", options)).names).toEqual(["т1"]);
});

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder } from "#tests/server/support/server-process.ts";
import { importTimed, timed } from "./importing.ts";
import { median, MEGABYTE } from "./measure.ts";
import { OGR2OGR } from "./survey.ts";

const ROUNDS = Number(process.env.ROUNDS ?? 5);
const ENTITIES = 200_000;
/** One entity in ten is a block reference, which becomes its point, a circle and a line. */
const FEATURES = ENTITIES * 1.2;

/** A seeded topographic plan of 3 km by 2 km, with coordinates to AutoCAD's sixteen digits. */
export function writePlan(folder: string, length = ENTITIES): string {
  let seed = 20_380;
  const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
  const tags = (...pairs) => `${pairs.flat(Infinity).join("\r\n")}\r\n`;
  const xy = (code, x, y) => [code, x.toPrecision(16), code + 10, y.toPrecision(16)];
  let handle = 0x100;
  const start = (type, layer, subclass) => [
    0,
    type,
    5,
    (handle++).toString(16),
    100,
    "AcDbEntity",
    8,
    layer,
    100,
    subclass,
  ];

  const point = (x, y, z) => [start("POINT", "SPOTS", "AcDbPoint"), xy(10, x, y), 30, z];
  const line = (x, y, z) => [
    start("LINE", "EDGES", "AcDbLine"),
    xy(10, x, y),
    30,
    z,
    xy(11, x + 9 * random(), y + 5),
    31,
    z,
  ];
  const text = (x, y, z) => [start("TEXT", "HEIGHTS", "AcDbText"), xy(10, x, y), 30, z, 40, 1, 1, z, 100, "AcDbText"];
  const arc = (x, y, z) => [
    start("ARC", "KERBS", "AcDbCircle"),
    xy(10, x, y),
    30,
    z,
    40,
    3,
    100,
    "AcDbArc",
    50,
    10,
    51,
    100,
  ];
  const tree = (x, y, z) => [start("INSERT", "TREES", "AcDbBlockReference"), 2, "TREE", xy(10, x, y), 30, z, 50, 30];
  const contour = (x, y, z) => [
    [start("LWPOLYLINE", "CONTOURS", "AcDbPolyline"), 90, 10, 70, 0, 38, z],
    Array.from({ length: 10 }, (_, i) => [xy(10, x + 3 * i, y + 2 * random()), i === 4 ? [42, 0.3] : []]),
  ];
  const kinds = [point, point, line, line, text, text, contour, contour, arc, tree];
  const entities = Array.from({ length }, (_, i) =>
    tags(
      kinds[i % kinds.length](528_000 + 3000 * random(), 3_375_000 + 2000 * random(), (20 + 30 * random()).toFixed(3)),
    ),
  );
  const opening = tags(
    [0, "SECTION", 2, "HEADER", 9, "$ACADVER", 1, "AC1015", 9, "$DWGCODEPAGE", 3, "ANSI_1252", 0, "ENDSEC"],
    [0, "SECTION", 2, "BLOCKS", 0, "BLOCK", 2, "TREE", xy(10, 0, 0)],
    [
      start("CIRCLE", "0", "AcDbCircle"),
      xy(10, 0, 0),
      40,
      1,
      start("LINE", "0", "AcDbLine"),
      xy(10, 0, 0),
      xy(11, 0, 1),
    ],
    [0, "ENDBLK", 0, "ENDSEC", 0, "SECTION", 2, "ENTITIES"],
  );
  const path = join(folder, "plan.dxf");
  writeFileSync(path, opening + entities.join("") + tags(0, "ENDSEC", 0, "EOF"));
  return path;
}

async function importOurs(dxf: string, data: string) {
  const { server, layer, ...figures } = await importTimed("plan.dxf", readFileSync(dxf), data);
  await server.stop();
  if (layer.version.count !== FEATURES) throw new Error("The plan was not imported whole.");
  return figures;
}

function convertPeer(dxf: string, output: string) {
  rmSync(output, { force: true });
  const child = spawn(OGR2OGR, ["-f", "FlatGeobuf", output, dxf], { stdio: "inherit" });
  return timed(child.pid, async () => {
    if ((await once(child, "close"))[0] !== 0) throw new Error("ogr2ogr failed.");
  });
}

/** A large DXF through the server, beside `ogr2ogr` writing it as FlatGeobuf. */
export async function benchCad(): Promise<void> {
  const folder = temporaryFolder();
  try {
    const dxf = writePlan(folder);
    const [ours, peers] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      peers.push(await convertPeer(dxf, join(folder, "plan.fgb")));
      ours.push(await importOurs(dxf, join(folder, `data-${round}`)));
    }
    const figures = (rounds) => ({
      seconds: Number(median(rounds.map(({ seconds }) => seconds)).toFixed(2)),
      peakMB: Math.round(Math.max(...rounds.map(({ bytes }) => bytes)) / MEGABYTE),
    });
    const met = figures(ours).seconds <= 2 * figures(peers).seconds;
    console.log(`A DXF of ${ENTITIES} entities`);
    console.table({ import: { ...figures(ours), target: "within twice", met }, ogr2ogr: figures(peers) });
    if (!met) process.exitCode = 1;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

if (process.argv[1] === import.meta.filename) await benchCad();

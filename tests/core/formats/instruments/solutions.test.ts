import { expect, it } from "vitest";
import { readImport } from "#core/formats/import-files.ts";
import { sourceOf } from "#tests/core/formats/read/support.ts";
import { MRK, POS, pos, POS_QUALITY, read } from "./support.ts";

const DEGREES = "latitude(deg) longitude(deg) height(m)";

it("reads an RTKLIB epoch with its quality and base", async () => {
  expect((await read("a.pos", POS)).points).toMatchObject([
    {
      north: 30.5,
      Time: "2024-05-17T03:15:20Z",
      Solution: "fixed",
      "HRMS (m)": "0.0150",
      "VRMS (m)": "0.0310",
      Satellites: "14",
      "Base latitude": "30.500000000",
    },
  ]);
});

// The geocentric and topocentric numbers are PROJ's.
it.each([
  [`UTC ${DEGREES}`, "2024/05/17 03:15:20.000 30.5 114.3 25", [30.5, 114.3, 25]],
  [`GPST ${DEGREES}`, "2314 443738.000 30.5 114.3 25", [30.5, 114.3, 25]],
  [`JST latitude(d'") longitude(d'") height(m)`, "2024/05/17 12:15:20.0 -0 30 00.0 114 18 00.0 25", [-0.5, 114.3, 25]],
  [
    "UTC x-ecef(m) y-ecef(m) z-ecef(m)",
    "2024/05/17 03:15:20 -2263475.0242 5013041.4905 3218267.2341",
    [30.5, 114.3, 25],
  ],
  [
    "UTC e-baseline(m) n-baseline(m) u-baseline(m)",
    "2024/05/17 03:15:20 1000 -2000 3",
    [30.4819590155, 114.3104148152, 28.3932],
  ],
])("reads %s", async (headings, epoch, [north, east, height]) => {
  const { points } = await read("a.txt", pos(headings, `${epoch} ${POS_QUALITY}`));
  expect(points).toMatchObject([
    {
      north: expect.closeTo(north, 8),
      east: expect.closeTo(east, 8),
      height: expect.closeTo(height, 3),
      Time: "2024-05-17T03:15:20Z",
    },
  ]);
});

it("reads a solution without a header, and counts a cut line and an epoch with no fix", async () => {
  const epoch = POS.split("\r\n")[3];
  const { points, notes } = await read(
    "a.LLH",
    [epoch, epoch.replace("   1  14", "   0  14"), epoch.slice(0, 50)].join("\n"),
  );
  expect(points).toHaveLength(1);
  expect(notes).toMatchObject({
    posWithoutHeader: {},
    epochsWithoutFix: { count: 1 },
    recordsUnreadable: { count: 1 },
  });
});

it("numbers lines alike however the stream is divided", async () => {
  const source = sourceOf(`${POS}damaged\r\n`, { name: "a.pos", chunkBytes: 1 });
  const { review } = await readImport({ sources: [source], settings: {} });
  expect(review.report.notes.at(-1)).toMatchObject({ code: "recordsUnreadable", line: 5 });
});

it("refuses baselines with nothing to add them to", async () => {
  const text = pos("UTC e-baseline(m) n-baseline(m) u-baseline(m)", `2024/05/17 03:15:20 1 2 3 ${POS_QUALITY}`);
  expect((await read("a.pos", text.replace(/% ref pos.*/, "%"))).refusal).toBe("posBaselinesWithoutBase");
});

it("reads a drone's .pos as the table that it is", async () => {
  const { review } = await read("a.pos", "Name,Lat,Lon,Alt\nDJI_1.JPG,30.5,114.3,120.5\n");
  expect([review.settings.format, review.report.kept]).toEqual(["csv", 1]);
});

it("reads a DJI exposure, and skips one with no fix", async () => {
  const { points, notes } = await read("a.MRK", MRK + MRK.replace("50,Q", "0,Q"));
  expect(points).toMatchObject([
    {
      name: "7",
      north: -30.50000001,
      east: 114.30000002,
      height: 125.031,
      Time: "2024-05-17T03:15:20.500Z",
      Solution: "fixed",
      "HRMS (m)": "0.0150",
      "Offset down (mm)": "181",
    },
  ]);
  expect(notes.epochsWithoutFix.count).toBe(1);
});

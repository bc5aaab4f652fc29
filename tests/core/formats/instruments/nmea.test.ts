import { expect, it } from "vitest";
import { readImport } from "#core/formats/import-files.ts";
import { sourceOf } from "#tests/core/formats/read/support.ts";
import { sentence } from "./sentence.ts";
import { dpt, gga, NMEA, read, rmc } from "./support.ts";

it("joins an epoch's sentences into one point", async () => {
  const { points, placement, questions } = await read("a.nmea", NMEA);
  expect(points[0]).toMatchObject({
    north: 30.5,
    east: 114.3,
    height: 25.12,
    Time: "2024-05-17T03:15:20Z",
    Solution: "fixed",
    "HRMS (m)": "0.0150",
    "VRMS (m)": "0.031",
    PDOP: "1.30",
    Satellites: "21",
    "Age (s)": "1.0",
    "Depth (m)": "5.30",
  });
  expect([placement.system.height.kind, questions]).toEqual(["orthometric", []]);
});

it("adds the separation when asked, and says so of the heights even under a chosen system", async () => {
  const options = { settings: { ellipsoidalHeights: true }, crs: "EPSG:4490" };
  const { points, placement, review } = await read("a.nmea", NMEA, options);
  expect([points[0].height, placement.system.height.kind]).toEqual([10.899, "ellipsoidal"]);
  expect(review.settings.ellipsoidalHeights).toBe(true);
});

it("counts and skips bad checksums, cut sentences and epochs with no fix", async () => {
  const log = [
    gga("031520"),
    gga("031521").replace("3030", "3031"),
    sentence("GNGGA,031522,,,,,0,00,99.9,,,,,,"),
    gga("031523", "30.0000", 6),
    `${gga("031524").slice(0, 40)}\r\n`,
    sentence("PGRMC,A,218.8,100"),
    gga("031525", "30.0000", 2, "BD"),
  ];
  const { column, notes, review } = await read("a.nmea", log.join(""));
  expect(column("Time")).toEqual(["03:15:20Z", "03:15:25Z"]);
  expect(notes).toMatchObject({
    badChecksums: { count: 2 },
    epochsWithoutFix: { count: 1 },
    epochsEstimated: { count: 1 },
    sentencesUnread: { list: "PGRMC 1" },
  });
  expect([review.report.skipped, review.report.notes.find(({ code }) => code === "badChecksums").line]).toEqual([4, 2]);
});

it("dates the epochs on both sides of midnight from one later date", async () => {
  const { column } = await read("a.nmea", gga("235959.5") + gga("000000.5") + rmc("000000.5", "010125"));
  expect(column("Time")).toEqual(["2024-12-31T23:59:59.500Z", "2025-01-01T00:00:00.500Z"]);
});

it.each([
  ["GPRMC,031520,A,3030.0,S,00118.0,W,0,0,170524,,", null],
  ["GPGLL,3030.0,S,00118.0,W", null],
  ["GNGNS,031520,3030.0,S,00118.0,W,ARN,21,0.6,25.1,-14.2,1.0,0131", 25.1],
])("takes a position from %s", async (body, height) => {
  expect((await read("a.nmea", sentence(body))).points).toMatchObject([{ north: -30.5, east: -1.3, height }]);
});

it.each([
  ["a.txt", NMEA],
  ["a.log", NMEA.replaceAll("$", "05/17/2024,03:15:20.123,$")],
  ["a.bin", Buffer.from(NMEA.replaceAll("\r\n", "\r\nµb\u0001\0$\u00ff"), "latin1")],
  ["a.dat", Buffer.from(`\ufeff${NMEA}`, "utf16le")],
])("knows a log named %s by its content", async (name, content) => {
  expect((await read(name, content)).points).toEqual((await read("a.nmea", NMEA)).points);
});

it("reads the same however the stream is divided", async () => {
  const tableOf = async (chunkBytes: number) =>
    (await readImport({ sources: [sourceOf(NMEA, { name: "a.nmea", chunkBytes })], settings: {} })).layers[0].table;
  expect(await tableOf(7)).toEqual(await tableOf(Infinity));
});

it("puts further depths between close fixes, at the worse one's quality", async () => {
  const { points } = await read("a.nmea", NMEA);
  expect(points).toHaveLength(3);
  expect(points[1]).toMatchObject({
    Time: "2024-05-17T03:15:20.500Z",
    "Depth (m)": "5.35",
    Solution: "float",
    Interpolated: "yes",
  });
  expect(points[1].north).toBeCloseTo(30.500005, 10);
});

it("bridges a short loss of fix and not a long one", async () => {
  const lost = (clock: string) => sentence(`GNGGA,${clock},,,,,0,00,99.9,,,,,,`);
  const log = [
    dpt("1.0"),
    gga("031520"),
    lost("031521"),
    dpt("2.0"),
    gga("031524", "30.0024"),
    lost("031525"),
    dpt("3.0"),
  ];
  const { points, notes } = await read("a.nmea", log.join("") + gga("031530") + sentence("SDDBT,10.0,f,,M,,F"));
  expect(points.map((point) => point["Depth (m)"] || null)).toEqual([null, "2.0", null, "3.05"]);
  expect(points[1].north).toBeCloseTo(30.50001, 10);
  expect(notes.depthsWithoutFix.count).toBe(2);
});

it("refuses a log of raw data, and names the fix", async () => {
  expect((await read("a.ubx", Buffer.from([0xb5, 0x62, 2, 0x15, 0, 0]))).refusal).toBe("nmeaHoldsNoPositions");
});

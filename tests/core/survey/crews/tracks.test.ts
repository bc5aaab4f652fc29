import geographiclib from "geographiclib-geodesic";
import { expect, it } from "vitest";
import { readScript } from "#core/formats/nmea/script.ts";
import { geodesicTo } from "#core/geodesy/distance.ts";
import { parseSystem } from "#core/geodesy/parse-system.ts";
import { driveAlong, fastestPace, replayOf } from "#core/survey/crews/simulate.ts";
import { withoutStrays } from "#core/survey/crews/strays.ts";
import { momentOf, thinned } from "#core/survey/crews/track.ts";
import { newRoad } from "#core/survey/road/road.ts";
import { sourceOfFile } from "#src/ui/file-source.ts";
import { beside, steps, walk } from "./support.ts";

const metresBetween = (a, b) =>
  geographiclib.Geodesic.WGS84.Inverse(a.latitude, a.longitude, b.latitude, b.longitude).s12;

it.each([
  ["a spike", [0, 1, 2, 5000, 4], [0, 1, 2, 4]],
  ["a wrong first fix", [5000, 1, 2, 3, 4], [1, 2, 3, 4]],
  ["a short spell elsewhere", [0, 1, 2, 700, 701, 702, 703, 704, 705, 706, 707, 708, 12], [0, 1, 2, 12]],
  ["nothing of a device that stays elsewhere", [0, 1, 2, ...steps(9000, 9070, 1)], steps(0, 73, 1)],
])("leaves out %s", (_, eastings, kept) => {
  const track = walk(eastings);
  expect(withoutStrays(track)).toEqual(kept.map((at) => track[at]));
});

it("leaves out an impossible height, and keeps its place", () => {
  const heights = [50, 51, 52, 9000, 9001, 9002, undefined, 53];
  const track = walk(steps(0, 7, 1)).map((position, at) => ({ ...position, height: heights[at] }));
  expect(withoutStrays(track)).toEqual(
    track.map((each) => (each.height > 100 ? { ...each, height: undefined } : each)),
  );
});

it("replays only the epochs with a GGA, where a log has RMC more often", async () => {
  const rmc = (clock: string) => `$GNRMC,${clock},A,3030.0000,N,11418.0000,E,0.0,0.0,040526,,,D`;
  const gga = (clock: string) => `$GNGGA,${clock},3030.0000,N,11418.0000,E,4,18,0.7,25.100,M,-13.2,M,1.0,0001`;
  const read = async (lines: string[]) =>
    (await readScript(sourceOfFile(new File([`${lines.join("\n")}\n`], "log.nmea")))).map(
      ({ time, solution }) => `${time} ${solution}`,
    );
  expect(await read([rmc("010000.50"), gga("010001.00"), rmc("010001.50"), gga("010002.00")])).toEqual([
    "0 fixed",
    "1000 fixed",
  ]);
  expect(await read([rmc("010000.50"), rmc("010001.50")])).toEqual(["0 differential", "1000 differential"]);
});

it("believes an aircraft that states its speed", () => {
  expect(withoutStrays(walk(steps(0, 1500, 150), 1000, { speed: 150 }))).toHaveLength(11);
});

it("thins a track so that its replay stays within half a metre, with its stops and its changes of solution", () => {
  // Round a circle of 60 m at 3 m/s, standing still for two minutes on the way.
  const track = steps(0, 1800, 1).map((second) => {
    const turn = (second - Math.min(120, Math.max(0, second - 610))) / 20;
    return {
      time: second * 1000,
      solution: second === 900 ? ("float" as const) : ("fixed" as const),
      ...beside(60 * Math.sin(turn), 60 * Math.cos(turn)),
    };
  });
  const thin = thinned(track, 500);
  expect(thin.length).toBeLessThanOrEqual(500);
  expect(thin).toContain(track[900]);
  expect(Math.max(...track.map((position) => metresBetween(position, momentOf(thin, position.time).at)))).toBeLessThan(
    0.5,
  );
});

it("holds a replayed device at its last place through a gap and a lost fix", () => {
  const track = [...walk([0]), ...walk([500], 3_600_000), { time: 3_601_000, solution: "none" as const }];
  expect(momentOf(track, 0)).toBeNull();
  expect(momentOf(track, 1_800_000).at).toBe(track[0]);
  expect(momentOf(track, 3_700_000)).toEqual({ last: track[2], place: track[1], at: track[1], past: 3 });
});

it("gives Vincenty's line from Flinders Peak to Buninyong", () => {
  // Geocentric Datum of Australia Technical Manual: 54,972.271 m at 306°52′05.37″.
  const { distance, azimuth } = geodesicTo(
    [144 + 25 / 60 + 29.5244 / 3600, -(37 + 57 / 60 + 3.7203 / 3600)],
    [143 + 55 / 60 + 35.3839 / 3600, -(37 + 39 / 60 + 10.1561 / 3600)],
  );
  expect(distance).toBeCloseTo(54_972.271, 2);
  expect(azimuth).toBeCloseTo(306 + 52 / 60 + 5.37 / 3600, 5);
});

it("drives along a road at the speed asked for", () => {
  // Due north on the central meridian of UTM zone 31, from the equator, where the scale is 0.9996.
  const plan = {
    method: "intersections" as const,
    rows: [
      { north: 1000, east: 500_000 },
      { north: 1105, east: 500_000 },
    ],
  };
  const script = driveAlong(newRoad({ system: parseSystem("EPSG:32631"), plan }), 10);
  expect(script.map(({ time }) => time)).toEqual(steps(0, 11_000, 1000));
  expect(script[5]).toMatchObject({ longitude: expect.closeTo(3, 9), heading: 0, solution: "fixed" });
  expect(metresBetween({ latitude: 0, longitude: 3 }, script[5])).toBeCloseTo(1050 / 0.9996, 3);
  expect(() => driveAlong(newRoad({ plan }), 10)).toThrow("crews.roadNotOnEarth");
});

it("replays a log across midnight, with its lost fix, no faster than is possible", async () => {
  const log = [
    "$GNGGA,235958.00,3030.0000,N,11418.0000,E,4,18,0.7,25.100,M,-13.2,M,1.0,0001",
    "$GNGGA,235959.00,3030.0054,N,11418.0000,E,5,18,0.7,25.200,M,-13.2,M,2.0,0001",
    "$GNGGA,000000.00,,,,,0,00,,,M,,M,,",
    "$GNGGA,000002.00,3030.0216,N,11418.0000,E,1,06,0.7,25.300,M,-13.2,M,,",
  ];
  const script = await readScript(sourceOfFile(new File([`${log.join("\r\n")}\r\n`], "day.nmea")));
  expect(script.map(({ time, solution }) => [time, solution])).toEqual([
    [0, "fixed"],
    [1000, "float"],
    [2000, "none"],
    [4000, "single"],
  ]);
  expect(script[0]).toMatchObject({ latitude: 30.5, longitude: 114.3, height: 25.1, satellites: 18, correctionAge: 1 });
  // 0.0054′ is 10 m, so the log moves at 10 m/s.
  expect(fastestPace(script)).toBeCloseTo(8, 1);
  expect(replayOf(script, 4).map(({ time }) => time)).toEqual([0, 500, 1000]);
  await expect(readScript(sourceOfFile(new File(["1,2,3"], "points.csv")))).rejects.toThrow("nmeaHoldsNoPositions");
});

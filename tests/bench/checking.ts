import { readImport } from "#core/formats/import-files.ts";
import { systemByCode } from "#core/geodesy/catalogue.ts";
import { jobOf } from "#core/survey/quality/job.ts";
import { DEFAULT_TOLERANCES } from "#core/survey/quality/tolerances.ts";
import { verdictOf } from "#core/survey/quality/verdict.ts";
import { sourceOf } from "#tests/core/formats/read/support.ts";
import { median } from "./measure.ts";
import { EPSG, ROWS } from "./survey.ts";

const ROUNDS = 7;
const system = systemByCode(EPSG);
const control = { system, points: [{ name: "P1", north: 3_375_000.1, east: 528_002, height: 20 }] };

/** Lines of a thousand shots 2 m apart, with data for every check, and a fault of each kind in every thousand. */
async function tableOf(count: number) {
  const rows = Array.from({ length: count }, (_, at) => {
    const [north, east, nth] = [2 * Math.floor(at / 1000), 2 * (at % 1000), at % 997];
    const height = 20 + 3 * Math.sin(north / 90) * Math.cos(east / 70) + (nth === 5 ? 4 : 0);
    const quality = nth === 9 ? "Float,0.21,0.33,5.1,5,14,2.0" : "Fixed,0.012,0.021,1.6,21,1,1.8";
    const time = new Date(Date.UTC(2026, 4, 18) + at * 1000).toISOString();
    const base = `${3_374_900 + (nth === 13 ? 0.4 : 0)},527900`;
    return `P${nth === 17 ? at - 3 : at},${3_375_000 + north},${528_000 + east},${height.toFixed(3)},${quality},${time},${base}`;
  });
  const head =
    "Name,Northing,Easting,Elevation,Solution,HRMS,VRMS,PDOP,Satellites,Age,Pole height,Time,Base northing,Base easting";
  const sources = [sourceOf([head, ...rows].join("\n"), { name: "job.csv" })];
  return (await readImport({ sources, settings: {}, system, project: { system, footprint: null } })).layers[0].table;
}

function secondsToCheck(table): number {
  const start = performance.now();
  const { checks } = verdictOf(jobOf(table, { system, geographic: false }), DEFAULT_TOLERANCES, control);
  const seconds = (performance.now() - start) / 1000;
  if (checks.some(({ check, status }) => check !== "repeats" && status !== "failed"))
    throw new Error("A fault was missed.");
  return seconds;
}

/** From a layer's table to its verdict. The two sizes take turns. */
export async function benchChecking(): Promise<void> {
  const tables = [await tableOf(ROWS / 10), await tableOf(ROWS)];
  const rounds = Array.from({ length: ROUNDS }, () => tables.map(secondsToCheck));
  const [small, large] = [0, 1].map((at) => median(rounds.map((round) => round[at])));
  const met = large <= 12 * small;
  const rounded = (value: number) => Number(value.toPrecision(3));
  console.table({
    "The verdict, s (median)": {
      "100,000 points": rounded(small),
      "1,000,000 points": rounded(large),
      ratio: rounded(large / small),
      met,
    },
  });
  if (!met) process.exitCode = 1;
}

if (process.argv[1] === import.meta.filename) await benchChecking();

import { NO_CONTROL } from "#core/survey/control.ts";
import { jobOf } from "#core/survey/quality/job.ts";
import { DEFAULT_TOLERANCES } from "#core/survey/quality/tolerances.ts";
import { verdictOf } from "#core/survey/quality/verdict.ts";
import { wordingOf } from "#core/survey/quality/wording.ts";
import { sayIn } from "#server/review/reports.ts";
import { read } from "#tests/core/formats/gis/support.ts";

const say = sayIn("en-US");

export async function layerOf(csv: string, crs = "EPSG:4547") {
  const { table, placement, coordinates } = await read({ "job.csv": csv }, { crs });
  return { table, placement, space: { system: placement.system, geographic: coordinates === "geographic" } };
}

/** `found` has the findings of each check that has any, as "name: words". */
export async function judged(csv: string, { crs = "EPSG:4547", control = NO_CONTROL, tolerances = {} } = {}) {
  const { table, space } = await layerOf(csv, crs);
  const verdict = verdictOf(jobOf(table, space), { ...DEFAULT_TOLERANCES, ...tolerances }, control);
  const wording = wordingOf(verdict, say);
  const failing = verdict.checks.filter(({ findings }) => findings.length > 0);
  const inWords = (check, finding) => `${wording.nameOf(finding.row)}: ${wording.finding(check, finding)}`;
  return {
    ...verdict,
    statuses: Object.fromEntries(verdict.checks.map(({ check, status }) => [check, status])),
    found: Object.fromEntries(
      failing.map(({ check, findings }) => [
        check,
        findings.map((each) => inWords(check, each).replaceAll("\u00A0", " ")),
      ]),
    ),
  };
}

/** Points 10 m apart, in rows of ten, named from 1. */
export function grid(count: number, heightAt: (north: number, east: number, name: number) => number): string {
  const rows = Array.from({ length: count }, (_, at) => {
    const [north, east] = [10 * Math.floor(at / 10), 10 * (at % 10)];
    return `${at + 1},${3_362_400 + north},${541_200 + east},${heightAt(north, east, at + 1).toFixed(3)}`;
  });
  return ["Name,Northing,Easting,Elevation", ...rows].join("\n");
}

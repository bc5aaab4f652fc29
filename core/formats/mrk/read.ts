import { decimalOf, fixed, inDegrees, placesIn } from "#core/formats/instruments/fields.ts";
import { isoTime, timeOfWeek, utcOfGps } from "#core/formats/instruments/gps-time.ts";
import { scanLines } from "#core/formats/instruments/lines.ts";
import { PointLog } from "#core/formats/instruments/point-log.ts";
import type { VectorReader } from "#core/formats/vector-reader.ts";
import { Tallies } from "#core/formats/vector/tallies.ts";
import { recordOf } from "./record.ts";

const OFFSETS = [
  ["N", "Offset north (mm)"],
  ["E", "Offset east (mm)"],
  ["V", "Offset down (mm)"],
] as const;

/** DJI's manuals give 16, 32 to 49 and 50. From 17 they are NovAtel's codes for corrected pseudoranges. */
function solutionOf(flag: number): string {
  if (flag === 50) return "fixed";
  if (flag >= 32 && flag < 50) return "float";
  return flag === 16 ? "single" : flag === 17 || flag === 18 ? "differential" : "";
}

/** A point for each photo. */
export const read: VectorReader = async ({ sources: [source] }) => {
  const [log, tallies] = [new PointLog(), new Tallies()];
  await scanLines(source, (content, line) => {
    const record = recordOf(content);
    if (typeof record === "string") tallies.add(record, "skipped", line);
    else if (record) {
      const { fields, before, written, north, east, height, flag } = record;
      const [northRms = NaN, eastRms = NaN, upRms = NaN] = record.deviations;
      const week = decimalOf(/^\[(\d+)\]$/.exec(fields[2]!)?.[1]);
      const time = isoTime(utcOfGps(timeOfWeek(week, decimalOf(fields[1]))));
      const [hrms, vrms] = [fixed(Math.hypot(northRms, eastRms) || NaN, 4), fixed(upRms || NaN, 4)];
      log.add({
        name: fields[0],
        north,
        east,
        height,
        decimals: [placesIn(written[0]), placesIn(written[1]), placesIn(written[2])],
        cells: { time, solution: solutionOf(flag), hrms, vrms },
        own: OFFSETS.map(([label, heading]) => [heading, before(label) ?? ""]),
      });
    }
  });
  const layer = {
    table: log.finish(),
    system: inDegrees("ellipsoidal"),
    isAssumed: true,
    heightUnit: "metre" as const,
  };
  const report = tallies.report([
    { code: "mrkPositions", level: "info" },
    { code: "timesConverted", level: "info", params: { clock: "GPST" } },
  ]);
  return { settings: {}, layers: [layer], ...report };
};

import type { Calibration } from "#core/geodesy/calibration/calibration.ts";
import { UNIT_MARKS } from "#core/geodesy/units.ts";
import type { LengthUnit } from "#core/geodesy/system.ts";
import { printable } from "./terminal.ts";
import { fixed, table } from "./text-table.ts";

interface Misfit {
  horizontal: number;
  vertical: number | null;
}

/** Lengths are in `unit`, but for the parameters, which are in metres as they are saved. */
export interface CalibrationReport {
  scale: number;
  unit: LengthUnit;
  parameters: Pick<Calibration, "plane" | "geocentric" | "height">;
  rms: Misfit;
  residuals: (Misfit & { name: string; north: number; east: number; used: boolean })[];
  suspects: string[];
  applied: { north: number; east: number; elevation: number | null }[];
}

const listed = (values: number[], places: number) => values.map((value) => fixed(value, places)).join(", ");

function parameterLines({ scale, parameters: { plane, geocentric, height } }: CalibrationReport): string {
  const lines = [
    `Scale        ${scale.toFixed(9)} (${fixed((scale - 1) * 1e6, 2)} ppm)`,
    plane && `Rotation     ${fixed(plane.rotation, 7)}° clockwise`,
    plane && `Origin       ${listed([plane.origin.north, plane.origin.east], 4)} m north, east`,
    plane && `Shift        ${listed([plane.shift.north, plane.shift.east], 4)} m north, east`,
    geocentric && `Rotation     ${listed(geocentric.rotation, 6)}″ X, Y, Z, position vector, from WGS 84`,
    geocentric && `Translation  ${listed(geocentric.translation, 4)} m X, Y, Z`,
    height &&
      `Heights      ${fixed(height.coefficients[0]!, 4)} m at ${listed([height.origin.north, height.origin.east], 4)}`,
  ];
  const slopes = height?.coefficients.slice(1, 3).map((slope) => slope * 1e6) ?? [];
  if (slopes.length > 0) lines.push(`Slope        ${listed(slopes, 2)} ppm north, east`);
  return lines.filter(Boolean).join("\n");
}

export function calibrationText(report: CalibrationReport): string {
  const { residuals, rms, suspects, applied } = report;
  const mark = UNIT_MARKS[report.unit];
  const misfits = table([
    [`Residuals, ${mark}`, "North", "East", "Plan", "Height"],
    ...residuals.map(({ name, north, east, horizontal, vertical, used }) => [
      printable(name),
      ...[north, east, horizontal, vertical].map((value) => fixed(value)),
      suspects.includes(name) ? "suspect" : used ? "" : "off",
    ]),
    ["RMS", "", "", fixed(rms.horizontal), fixed(rms.vertical)],
  ]);
  const positions = table([
    [`Applied, ${mark}`, "North", "East", "Elevation"],
    ...applied.map(({ north, east, elevation }, at) => [
      String(at + 1),
      ...[north, east, elevation].map((value) => fixed(value, 4)),
    ]),
  ]);
  return [parameterLines(report), misfits, ...(applied.length > 0 ? [positions] : [])].join("\n\n");
}

import { parse } from "node:path";
import { readPairs } from "#core/formats/pairs/read-pairs.ts";
import { areaAround } from "#core/geodesy/area-around.ts";
import type { Model } from "#core/geodesy/calibration/model.ts";
import { type Solution, solveCalibration } from "#core/geodesy/calibration/solve.ts";
import { asEllipsoidal } from "#core/geodesy/geoid.ts";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import { isOutsideControl, withRefinements } from "#core/geodesy/refinements.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { createTransform, type Position } from "#core/geodesy/transform.ts";
import { METRES_PER_UNIT } from "#core/geodesy/units.ts";
import { controlKey } from "#core/survey/control.ts";
import type { Note } from "#core/survey/note.ts";
import type { ReadSettings } from "#core/survey/read-settings.ts";
import { writeFileAtomically } from "#server/platform/file-io.ts";
import { type CalibrationReport, calibrationText } from "./calibration-text.ts";
import { checkOutputPath } from "./convert-output.ts";
import { type GridOptions, sourceAt, withGrids } from "./grid-options.ts";
import { systemOfArgument } from "./system-argument.ts";
import { printNotes, type Terminal } from "./terminal.ts";

export interface CalibrateOptions extends GridOptions, Pick<ReadSettings, "angles" | "encoding"> {
  crs: string;
  method: "4" | "7";
  height: Model["heights"];
  exclude?: string[];
  apply?: Position[];
  save?: string;
  json?: boolean;
}

function applyTo(system: CoordinateSystem, positions: Position[], notes: Note[]): CalibrationReport["applied"] {
  const transform = createTransform(asEllipsoidal(WGS84), system);
  if (positions.length > 0) notes.push(...transform.remarks.filter(({ level }) => level === "warning"));
  return positions.map((position) => {
    const params = { text: `${position.north},${position.east}` };
    const moved = transform.point(position);
    if (!moved) throw new Refusal("appliedNotConvertible", params);
    if (isOutsideControl(system, moved)) notes.push({ code: "positionOutsideControl", level: "warning", params });
    if (moved.height === null && position.height !== null)
      notes.push({ code: "positionOutsideGeoid", level: "warning", params });
    return { north: moved.north, east: moved.east, elevation: moved.height };
  });
}

function reportOf({ system, calibration, scale, rms, suspects }: Solution): Omit<CalibrationReport, "applied"> {
  const metres = METRES_PER_UNIT[system.unit];
  const inUnit = (length: number | null) => (length === null ? null : length / metres);
  const { plane, geocentric, height } = calibration;
  return {
    scale,
    unit: system.unit,
    parameters: { plane, geocentric, height },
    rms: { horizontal: rms.horizontal / metres, vertical: inUnit(rms.vertical) },
    residuals: calibration.pairs.map(({ name, used, residual }) => ({
      name,
      horizontal: Math.hypot(residual.north, residual.east) / metres,
      vertical: inUnit(residual.height),
      north: residual.north / metres,
      east: residual.east / metres,
      used,
    })),
    suspects: suspects.map(({ name }) => name),
  };
}

export async function calibrate(path: string, options: CalibrateOptions, terminal: Terminal): Promise<void> {
  const { exclude = [], apply = [], save, angles, encoding } = options;
  const source = await sourceAt(path);
  if (save) await checkOutputPath(path, save);
  const given = withRefinements(await systemOfArgument(options.crs, terminal), { calibration: undefined });
  const read = await readPairs(source, given.unit, { angles, encoding });
  printNotes(terminal, read.notes);
  const unknown = exclude.find((name) => !read.pairs.some((pair) => controlKey(pair.name) === controlKey(name)));
  if (unknown !== undefined) throw new Refusal("pairNotFound", { name: unknown });
  const off = new Set(exclude.map(controlKey));
  const pairs = read.pairs.map((pair) => ({ ...pair, used: !off.has(controlKey(pair.name)) }));

  const site = areaAround(pairs.filter(({ used }) => used).map(({ longitude, latitude }) => [longitude, latitude]));
  const grid = site ? await (await withGrids(given, options))(site) : given;
  const solution = solveCalibration(grid, pairs, { method: options.method === "4" ? 4 : 7, heights: options.height });
  const system = { ...solution.system, name: parse(save ?? path).name.trim() || grid.name };
  const notes: Note[] = [...solution.warnings];
  const report = { ...reportOf(solution), applied: applyTo(system, apply, notes) };
  printNotes(terminal, notes);
  const saved = new TextEncoder().encode(JSON.stringify(system, null, 2));
  if (save) await writeFileAtomically(save, async (sink) => sink.write(saved));
  terminal.stdout.write(`${options.json ? JSON.stringify(report) : calibrationText(report)}\n`);
}

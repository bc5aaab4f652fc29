import { readdir, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { COMPANIED, isCompanion } from "#core/formats/companions.ts";
import { type ImportRequest, type ImportResult, readImport } from "#core/formats/import-files.ts";
import { hasParts, partsAmong } from "#core/formats/parts.ts";
import { withUnit } from "#core/geodesy/definition.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { ImportReview } from "#core/survey/import-review.ts";
import type { Note } from "#core/survey/note.ts";
import type { ColumnRole } from "#core/survey/read-settings.ts";
import { fileSource } from "#server/platform/file-io.ts";
import { sqlite } from "#server/platform/sqlite-files.ts";
import type { ReadOptions } from "./options.ts";
import { printNotes, type Terminal } from "./terminal.ts";
import { unusedReadOptions } from "./unused-options.ts";

const GEOGRAPHIC_ROLES: Partial<Record<ColumnRole, ColumnRole>> = { north: "latitude", east: "longitude" };

/** Reads a whole file under the read options. A refusal is thrown, once the rows that led to it are printed. */
export async function readInput(
  path: string,
  options: ReadOptions,
  terminal: Terminal,
  fallback: Pick<ImportRequest, "system" | "workUnit" | "project"> = {},
): Promise<ImportResult> {
  if (!(await stat(path).catch(() => null))?.isFile()) throw new Refusal("inputNotFound", { path });
  const system = (await systemOf(options, terminal)) ?? fallback.system;
  const { format, sheet, encoding, delimiter, decimalMark, header, angles, swapAxes, drawingUnit } = options;
  const settings = {
    format,
    sheet,
    encoding,
    delimiter,
    decimalMark,
    header,
    angles,
    swapAxes,
    drawingUnit,
    heightColumn: options.heightColumn,
    heightUnit: options.heightUnit,
    ellipsoidalHeights: options.ellipsoidalHeights,
    gnssPositions: options.gnssPositions,
    columns: columnsFor(options.columns, system),
  };

  const sources = await sourcesAt(path);
  const result = await readImport({ ...fallback, sources, settings, system, sqlite });
  if (result.review.head || result.review.report.layers)
    result.review.report.notes.unshift(...unusedReadOptions(options, result.review));
  const { refusal } = result.review;
  if (!refusal) return result;
  printNotes(terminal, allNotes(result.review));
  throw new Refusal(refusal.code, refusal.params, refusal.line);
}

/** A model in a home folder must not have all of that searched. */
const [COMPANION_DEPTH, MOST_NAMES] = [5, 300_000];

/** The nearest first. A folder that cannot be read has nothing. */
async function namesBelow(root: string, depth: number): Promise<string[]> {
  const [folders, names] = [[""], [] as string[]];
  for (const folder of folders) {
    for (const entry of names.length < MOST_NAMES
      ? await readdir(join(root, folder), { withFileTypes: true }).catch(() => [])
      : []) {
      if (entry.isFile()) names.push(folder + entry.name);
      else if (entry.isDirectory() && folder.split("/").length <= depth) folders.push(`${folder}${entry.name}/`);
    }
  }
  return names;
}

/** Any part of a shapefile or a MIF stands for the whole, and a model or a TIFF brings its companions. */
async function sourcesAt(path: string) {
  const file = { name: basename(path) };
  if (COMPANIED.some((ending) => file.name.toLowerCase().endsWith(ending))) {
    const names = await namesBelow(dirname(path), /\.tiff?$/i.test(path) ? 0 : COMPANION_DEPTH);
    const own = [file.name, ...names.filter((name) => isCompanion(file.name, name))];
    return Promise.all(own.map((name) => fileSource(join(dirname(path), name), name)));
  }
  const beside = hasParts(file.name) ? await readdir(dirname(path), { withFileTypes: true }) : [];
  const parts = partsAmong(
    file,
    beside.filter((entry) => !entry.isDirectory()),
  );
  return Promise.all(parts.map(({ name }) => fileSource(join(dirname(path), name), name)));
}

async function systemOf({ crs, unit }: ReadOptions, terminal: Terminal): Promise<CoordinateSystem | undefined> {
  if (crs === undefined) return undefined;
  const system = await (await import("./system-argument.ts")).systemOfArgument(crs, terminal);
  return unit ? withUnit(system, unit) : system;
}

/** Under a geographic system, N and E stand for latitude and longitude. */
export function columnsFor(columns: ColumnRole[] | undefined, system: CoordinateSystem | null | undefined) {
  if (system?.kind !== "geographic" || columns?.includes("latitude")) return columns;
  return columns?.map((role) => GEOGRAPHIC_ROLES[role] ?? role);
}

/** With nobody to ask, questions and their fixes are told like any other note. */
export function allNotes({ questions, fixes, report }: ImportReview): Note[] {
  return [...questions, ...fixes.map(({ note }) => note), ...report.notes];
}

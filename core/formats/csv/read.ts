import type { Reader } from "#core/formats/reader.ts";
import { readTable } from "#core/formats/table/read-table.ts";
import type { Row } from "#core/formats/table/rows.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { openTextTable } from "./text-table.ts";

export const read: Reader = async (request) => {
  const table = await openTextTable(request);
  const declaredSystem = await systemOnFirstLine(table.sample[0], table.settings.delimiter);
  // Both XYZ files and ground control lists come from software for which X is east.
  const isXyz = declaredSystem !== undefined || /\.xyz$/i.test(request.sources[0].name);
  const expected = declaredSystem ? (declaredSystem.kind === "geographic" ? "geographic" : "grid") : request.expected;
  return { ...readTable(table, { ...request, expected }, isXyz ? { eastFirstAt: 0 } : {}), declaredSystem };
};

/** Photogrammetry software opens its ground control lists with a PROJ string or an EPSG code. */
async function systemOnFirstLine(row: Row | undefined, delimiter = " "): Promise<CoordinateSystem | undefined> {
  const text = row?.cells.filter((cell) => cell !== "").join(delimiter) ?? "";
  if (!/^(?:\+proj=|EPSG:\d+$)/i.test(text)) return undefined;
  const { parseSystem } = await import("#core/geodesy/parse-system.ts");
  try {
    return parseSystem(text);
  } catch (error) {
    // The points can still be read, and their system is then asked for.
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

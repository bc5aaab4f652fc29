import { definitionOnFirstLine } from "#core/formats/odm/system.ts";
import type { Reader } from "#core/formats/reader.ts";
import { readTable } from "#core/formats/table/read-table.ts";
import type { Row } from "#core/formats/table/rows.ts";
import { orRefusal, Refusal } from "#core/geodesy/refusal.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { openTextTable } from "./text-table.ts";

/** A ground control line is `east north height pixelX pixelY image name`. */
const CONTROL_NAME_COLUMN = 6;

export const read: Reader = async (request) => {
  const table = await openTextTable(request);
  const declaredSystem = await systemOnFirstLine(table.sample[0], table.settings.delimiter);
  // Both XYZ files and ground control lists come from software for which X is east.
  const isXyz = declaredSystem !== undefined || /\.xyz$/i.test(request.sources[0].name);
  const expected = declaredSystem ? (declaredSystem.kind === "geographic" ? "geographic" : "grid") : request.expected;
  const custom = { eastFirstAt: isXyz ? 0 : undefined, nameAt: declaredSystem && CONTROL_NAME_COLUMN };
  return { ...readTable(table, { ...request, expected }, custom), declaredSystem };
};

/** Photogrammetry software opens its ground control lists with a PROJ string, an EPSG code or a UTM zone. */
async function systemOnFirstLine(row: Row | undefined, delimiter = " "): Promise<CoordinateSystem | undefined> {
  const text = row?.cells.filter((cell) => cell !== "").join(delimiter) ?? "";
  const definition = definitionOnFirstLine(text);
  if (!definition) return undefined;
  const { parseSystem } = await import("#core/geodesy/parse-system.ts");
  const system = orRefusal(() => parseSystem(definition));
  // The points can still be read, and their system is then asked for.
  return system instanceof Refusal ? undefined : system;
}

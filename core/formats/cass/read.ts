import { openTextTable } from "#core/formats/csv/text-table.ts";
import type { Reader } from "#core/formats/reader.ts";
import { readTable } from "#core/formats/table/read-table.ts";

/** A line is `name,code,east,north,height`. */
const EAST_COLUMN = 2;
const CODE_COLUMN = 1;

export const read: Reader = async (request) => {
  const reading = readTable(await openTextTable(request), request, { eastFirstAt: EAST_COLUMN, codeAt: CODE_COLUMN });
  const { header, columns } = reading.settings;
  if (request.settings.columns || !columns) return { ...reading, settings: { ...reading.settings, format: "cass" } };

  // Many programs call any table of theirs .dat.
  if (header || reading.axisOrder === "unknown" || columns[EAST_COLUMN] !== "east")
    return { ...reading, notes: [{ code: "datIsNotCass", level: "info" }, ...reading.notes] };
  return { ...reading, axisOrder: "stated", settings: { ...reading.settings, format: "cass" } };
};

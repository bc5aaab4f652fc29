import { readFile, stat } from "node:fs/promises";
import { basename } from "node:path";
import { parseSystem } from "#core/geodesy/parse-system.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { type CoordinateSystem, LONGEST_DEFINITION, LONGEST_SAVED_SYSTEM } from "#core/geodesy/system.ts";
import { fileSource } from "#server/platform/file-io.ts";
import { printNotes, type Terminal } from "./terminal.ts";

/** An EPSG code, a PROJ string, WKT, or the path of a file that holds one of these, a saved system or a JobXML job. */
export async function systemOfArgument(argument: string, terminal: Terminal): Promise<CoordinateSystem> {
  const file = await stat(argument).catch(() => null);
  if (!file?.isFile()) {
    if (/\.(?:prj|wkt|json|txt|jxl)$/i.test(argument)) throw new Refusal("inputNotFound", { path: argument });
    return parseSystem(argument);
  }
  if (/\.jxl$/i.test(argument)) {
    const { systemOfJobFile } = await import("#core/formats/jobxml/system.ts");
    const { system, notes } = await systemOfJobFile(await fileSource(argument, basename(argument)));
    printNotes(terminal, notes);
    return system;
  }
  if (file.size > LONGEST_SAVED_SYSTEM) throw new Refusal("systemFileTooLarge", { path: argument });
  const text = new TextDecoder().decode(await readFile(argument));
  if (text.length > LONGEST_DEFINITION && !text.trimStart().startsWith("{"))
    throw new Refusal("systemFileTooLarge", { path: argument });
  return parseSystem(text);
}

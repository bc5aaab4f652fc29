import { readFile, stat } from "node:fs/promises";
import { LIMITS } from "#core/contract/limits.ts";
import { parseSystem } from "#core/geodesy/parse-system.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";

/** An EPSG code, a PROJ string, WKT, or the path of a file that holds one of these or a saved system. */
export async function systemOfArgument(argument: string): Promise<CoordinateSystem> {
  const file = await stat(argument).catch(() => null);
  if (!file?.isFile()) {
    if (/\.(?:prj|wkt|json|txt)$/i.test(argument)) throw new Refusal("inputNotFound", { path: argument });
    return parseSystem(argument);
  }
  if (file.size > LIMITS.systemDefinitionLength) throw new Refusal("systemFileTooLarge", { path: argument });
  return parseSystem(new TextDecoder().decode(await readFile(argument)));
}

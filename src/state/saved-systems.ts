import { LIMITS } from "#core/contract/limits.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { call } from "#src/api/client.ts";
import { fetchText } from "#src/api/download.ts";
import { uploads } from "./uploads.ts";

/** A saved system is a file in the coordinate systems' folder, so it has versions and can be shared like any other. */
export function saveSystem(system: CoordinateSystem, folderId: string): void {
  const name = `${system.name.replaceAll(/\s*[/\\]\s*/g, " - ").slice(0, 200)}.json`;
  uploads.add([new File([JSON.stringify(system, null, 2)], name)], folderId);
}

/** From a saved system, a .prj file, or a text file with a PROJ string. */
export async function loadSystem(fileVersionId: string): Promise<CoordinateSystem> {
  const { url } = await call("getDownloadUrl", { body: { kind: "preview", id: fileVersionId } }, { quiet: true });
  const definition = await fetchText(url, LIMITS.systemDefinitionLength);
  return call("parseSystem", { body: { definition } }, { quiet: true });
}

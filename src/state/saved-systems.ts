import { type CoordinateSystem, LONGEST_SAVED_SYSTEM } from "#core/geodesy/system.ts";
import { call } from "#src/api/client.ts";
import { fetchText } from "#src/api/download.ts";
import { uploads } from "./uploads.ts";

/** A saved system is a file in the coordinate systems' folder, so it has versions and can be shared like any other. */
function fileOf(system: CoordinateSystem): File {
  const name = `${system.name.replaceAll(/\s*[/\\]\s*/g, " - ").slice(0, 200)}.json`;
  return new File([JSON.stringify(system, null, 2)], name);
}

export const saveSystem = (system: CoordinateSystem, folderId: string): void => uploads.add([fileOf(system)], folderId);

/** For a form that goes on once it is stored. */
export const storeSystem = (system: CoordinateSystem, folderId: string) => uploads.store(fileOf(system), folderId);

/** From a saved system, a .prj file, or a text file with a PROJ string. */
export async function loadSystem(fileVersionId: string): Promise<CoordinateSystem> {
  const { url } = await call("getDownloadUrl", { body: { kind: "preview", id: fileVersionId } }, { quiet: true });
  const definition = await fetchText(url, LONGEST_SAVED_SYSTEM);
  return call("parseSystem", { body: { definition } }, { quiet: true });
}

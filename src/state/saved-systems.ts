import { type CoordinateSystem, LONGEST_SAVED_SYSTEM } from "#core/geodesy/system.ts";
import { call } from "#src/api/client.ts";
import { fetchText } from "#src/api/download.ts";
import { useList } from "./server-data.ts";
import { uploads } from "./uploads.ts";

const fileNameOf = (name: string) => `${name.replaceAll(/\s*[/\\]\s*/g, " - ").slice(0, 200)}.json`;

/** Saving under a name that is taken makes a new version, which everyone who chooses that name then gets. */
export function useSavedNames(folderId: string | undefined) {
  const entries = useList("listEntries", folderId ? { query: { folderId } } : null).data ?? [];
  const isTaken = (name: string) =>
    entries.some((entry) => entry.name.toLowerCase() === fileNameOf(name).toLowerCase());
  function freeName(wanted: string): string {
    const stem = wanted.slice(0, 190);
    let name = wanted;
    for (let number = 2; isTaken(name); number++) name = `${stem} (${number})`;
    return name;
  }
  return { isTaken, freeName };
}

/** A saved system is a file in the coordinate systems' folder, so it has versions and can be shared like any other. */
function fileOf(system: CoordinateSystem): File {
  return new File([JSON.stringify(system, null, 2)], fileNameOf(system.name));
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

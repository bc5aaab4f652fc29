import { readCodeSet } from "#core/formats/code-sets/read.ts";
import { savedCodeSet } from "#core/formats/code-sets/saved.ts";
import type { CodeSet } from "#core/survey/codes/code-set.ts";
import { call } from "#src/api/client.ts";
import { fetchBytes } from "#src/api/download.ts";
import { uploads } from "#src/state/uploads.ts";
import { sourceOfFile } from "#src/ui/file-source.ts";

export const readCodeFile = (file: File) => readCodeSet(sourceOfFile(file));

export async function readStoredCodeFile(versionId: string) {
  const { url, fileName } = await call(
    "getDownloadUrl",
    { body: { kind: "file-version", id: versionId } },
    { quiet: true },
  );
  return readCodeFile(new File([await fetchBytes(url)], fileName));
}

/** A saved set is a file, so saving under its name again makes a new version. */
export function saveCodeSet(set: CodeSet, folderId: string): void {
  const name = `${set.name
    .trim()
    .replaceAll(/\s*[/\\]\s*/g, " - ")
    .slice(0, 200)}.json`;
  uploads.add([new File([savedCodeSet(set)], name)], folderId);
}

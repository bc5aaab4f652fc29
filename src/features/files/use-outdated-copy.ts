import type { OutdatedCopy } from "#core/contract/schemas/exports.ts";
import { useList } from "#src/state/server-data.ts";
import { useSpace } from "#src/state/space.ts";

/** Only where this file version is a finished export that its project has since left behind. */
export function useOutdatedCopy(versionId: string | undefined): OutdatedCopy | undefined {
  const copies = useList("listOutdatedCopies", { query: { spaceId: useSpace().id } }).data;
  return copies?.find(({ fileVersionId }) => fileVersionId === versionId);
}

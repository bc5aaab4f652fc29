import { type DragEvent, useState } from "react";
import { ERRORS } from "#core/contract/errors.ts";
import type { Entry } from "#core/contract/schemas/folders.ts";
import { ApiError } from "#src/api/api-error.ts";
import { call } from "#src/api/client.ts";
import { i18n } from "#src/i18n/i18n.ts";
import { awaitImport } from "#src/state/map-focus.ts";
import { refresh } from "#src/state/server-data.ts";
import { showToast } from "#src/ui/toast.ts";

export interface Transfer {
  how: "moveEntries" | "copyEntries";
  ids: string[];
  folderId: string;
  onClash?: "keepBoth";
  /** Where a move came from, if that is one folder, so that it can be undone. */
  from?: string;
}

export const originOf = (entries: Entry[]) =>
  entries.every(({ parentId }) => parentId === entries[0]!.parentId) ? entries[0]!.parentId : undefined;

export const isClash = (error: unknown): boolean => error instanceof ApiError && error.code === ERRORS.nameTaken.code;

export async function transfer({ how, from, ...body }: Transfer): Promise<void> {
  const { importIds } = await call(how, { body }, { quiet: true });
  importIds.forEach(awaitImport);
  await refresh("file", "folder", "import");
  const count = body.ids.length;
  showToast({
    type: "success",
    title: how === "moveEntries" ? i18n.t("files.moved", { count }) : i18n.t("files.copied", { count }),
    action: from
      ? { label: i18n.t("common.undo"), onClick: () => move({ how, ids: body.ids, folderId: from }) }
      : undefined,
  });
}

const DRAGGED = "application/x-cloud-survey-entries";

export function startDrag({ dataTransfer }: DragEvent, entries: Entry[]): void {
  dataTransfer.setData(DRAGGED, JSON.stringify({ ids: entries.map(({ id }) => id), from: originOf(entries) }));
  dataTransfer.effectAllowed = "move";
}

function move(request: Transfer): void {
  transfer(request).catch((error: Error) => {
    const keepBoth = { label: i18n.t("files.keepBoth"), onClick: () => move({ ...request, onClash: "keepBoth" }) };
    showToast({
      type: "error",
      title: isClash(error) ? i18n.t("files.clash") : error.message,
      action: isClash(error) ? keepBoth : undefined,
    });
  });
}

/** Props that make an element a place to drag entries to. With no folder it takes none. */
export function useDropTarget(folderId: string | null) {
  const [over, setOver] = useState(false);
  if (!folderId) return {};
  return {
    ...(over && { outline: "2px solid", outlineColor: "accent.solid", outlineOffset: "-2px" }),
    // Files from the desktop are the drop zone's, which finds their folder by this.
    "data-folder": folderId,
    onDragOver(event: DragEvent) {
      if (![DRAGGED, "Files"].some((type) => event.dataTransfer.types.includes(type))) return;
      event.preventDefault();
      setOver(true);
    },
    onDragLeave: () => setOver(false),
    onDrop({ dataTransfer }: DragEvent) {
      setOver(false);
      const { ids = [], from } = JSON.parse(dataTransfer.getData(DRAGGED) || "{}") as Partial<Transfer>;
      // Letting go of a folder where it was picked up is no move.
      if (ids.length > 0 && !ids.includes(folderId)) move({ how: "moveEntries", ids, folderId, from });
    },
  };
}

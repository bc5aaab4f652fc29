import { type DragEvent, useState } from "react";
import { ERRORS } from "#core/contract/errors.ts";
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
}

export const isClash = (error: unknown): boolean => error instanceof ApiError && error.code === ERRORS.nameTaken.code;

export async function transfer({ how, ...body }: Transfer): Promise<void> {
  const { importIds } = await call(how, { body }, { quiet: true });
  importIds.forEach(awaitImport);
  await refresh("file", "folder", "import");
  const count = body.ids.length;
  showToast({
    type: "success",
    title: how === "moveEntries" ? i18n.t("files.moved", { count }) : i18n.t("files.copied", { count }),
  });
}

const DRAGGED = "application/x-cloud-survey-entries";

export function startDrag({ dataTransfer }: DragEvent, ids: string[]): void {
  dataTransfer.setData(DRAGGED, JSON.stringify(ids));
  dataTransfer.effectAllowed = "move";
}

function moveByDrag(move: Transfer): void {
  transfer(move).catch((error: Error) => {
    const keepBoth = { label: i18n.t("files.keepBoth"), onClick: () => moveByDrag({ ...move, onClash: "keepBoth" }) };
    showToast({ type: "error", title: error.message, action: isClash(error) ? keepBoth : undefined });
  });
}

/** Props that make an element a place to drag entries to. With no folder it takes none. */
export function useDropTarget(folderId: string | null) {
  const [over, setOver] = useState(false);
  if (!folderId) return {};
  return {
    ...(over && { outline: "2px solid", outlineColor: "accent.solid", outlineOffset: "-2px" }),
    onDragOver(event: DragEvent) {
      if (!event.dataTransfer.types.includes(DRAGGED)) return;
      event.preventDefault();
      setOver(true);
    },
    onDragLeave: () => setOver(false),
    onDrop({ dataTransfer }: DragEvent) {
      setOver(false);
      const ids = JSON.parse(dataTransfer.getData(DRAGGED) || "[]") as string[];
      // Letting go of a folder where it was picked up is no move.
      if (ids.length > 0 && !ids.includes(folderId)) moveByDrag({ how: "moveEntries", ids, folderId });
    },
  };
}

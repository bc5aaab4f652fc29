import { useTranslation } from "react-i18next";
import { FOLDER_TYPES } from "#core/contract/folder-types.ts";
import { useRootId } from "#src/state/folder.ts";
import { closeDialog, type OpenDialog, openDialog } from "#src/state/panels.ts";
import { useLacking } from "#src/state/space.ts";
import { showToast } from "#src/ui/toast.ts";
import { saveCodeSet } from "./code-set-files.ts";
import type { CodeSetEditing } from "./use-code-set.ts";

/** Saving a set among the space's code sets, and closing without losing what was typed. */
export function useKeeping(
  { set, fault, edited, markKept }: CodeSetEditing,
  dialog: Extract<OpenDialog, { kind: "codes" | "codeSet" }>,
) {
  const { t } = useTranslation();
  const rootId = useRootId(FOLDER_TYPES.codeSet);
  const folderId = (dialog.kind === "codeSet" && dialog.file?.folderId) || rootId;
  const lacking = useLacking("editor");
  return {
    canSave: Boolean(folderId && set.name.trim() && !fault && !lacking),
    save: () => {
      saveCodeSet(set, folderId!);
      markKept();
    },
    close: () => {
      const undo = { label: t("common.undo"), onClick: () => openDialog({ ...dialog, draft: set }) };
      if (edited) showToast({ type: "info", title: t("codes.discarded"), action: undo });
      closeDialog();
    },
  };
}

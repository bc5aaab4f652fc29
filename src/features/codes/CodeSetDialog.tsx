import { Button } from "@chakra-ui/react";
import { useEffect } from "react";
import { useTranslation } from "react-i18next";
import { USUAL_JOINING } from "#core/survey/codes/starter-set.ts";
import { closeDialog, type OpenDialog } from "#src/state/panels.ts";
import { Modal } from "#src/ui/Modal.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { SetEditor } from "./SetEditor.tsx";
import { useCodeSet } from "./use-code-set.ts";
import { useKeeping } from "./use-keeping.ts";

/** Edits a file among the code sets, or makes a new one. */
export default function CodeSetDialog(dialog: Extract<OpenDialog, { kind: "codeSet" }>) {
  const { t } = useTranslation();
  const { file, draft } = dialog;
  const editing = useCodeSet(draft ?? (file ? { name: "", ...USUAL_JOINING, rules: [] } : null));
  const { canSave, save, close } = useKeeping(editing, dialog);
  const open = editing.open.mutate;
  useEffect(() => {
    if (file && !draft) open(file);
  }, [file, draft, open]);

  function saveAndClose() {
    save();
    closeDialog();
  }
  const footer = (
    <>
      <QuietButton onClick={close}>{t("common.cancel")}</QuietButton>
      <Button disabled={!canSave} onClick={saveAndClose}>
        {t("codes.save")}
      </Button>
    </>
  );
  return (
    <Modal title={t("codes.setTitle")} width="920px" onClose={close} footer={footer}>
      <SetEditor {...editing} />
    </Modal>
  );
}

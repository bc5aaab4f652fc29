import { useEffect } from "react";
import { useTranslation } from "react-i18next";
import { closeDialog } from "#src/state/panels.ts";
import { Modal } from "#src/ui/Modal.tsx";
import { Message, Notes } from "#src/ui/notes.tsx";
import { ProgressBar } from "#src/ui/ProgressBar.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { ExportResult } from "./ExportResult.tsx";
import { useExport } from "./use-export.ts";

/** Makes an earlier export again, with its settings, of what its layers are now. */
export default function RepeatDialog({ id }: { id: string }) {
  const { t } = useTranslation();
  const [state, send] = useExport();
  const { info, failure } = state.context;
  useEffect(() => send({ type: "start", request: { repeatId: id } }), [id, send]);
  if (state.matches("written")) {
    return (
      <ExportResult info={info!} pointsAlone={false} failure={failure?.message} onSave={() => send({ type: "save" })} />
    );
  }

  function close() {
    send({ type: "cancel" });
    closeDialog();
  }
  const busy = !state.matches("editing");
  const footer = <QuietButton onClick={close}>{t(busy ? "common.cancel" : "common.close")}</QuietButton>;
  return (
    <Modal title={t("outdated.repeat")} width="560px" onClose={close} footer={footer}>
      {busy && <ProgressBar label={t("export.title")} fraction={info?.job.progress || null} />}
      {failure && (
        <Message tone="error" boxed>
          {failure.message}
        </Message>
      )}
      {info?.job.status === "failed" && <Notes notes={info.notes} boxed />}
    </Modal>
  );
}

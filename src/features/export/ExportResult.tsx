import { Button, Stack } from "@chakra-ui/react";
import { Download } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { ExportInfo } from "#core/contract/schemas/exports.ts";
import { formatSize } from "#src/i18n/format.ts";
import { closeDialog } from "#src/state/panels.ts";
import { Modal } from "#src/ui/Modal.tsx";
import { Message, Notes } from "#src/ui/notes.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";

interface Props {
  info: ExportInfo;
  pointsAlone: boolean;
  /** Why the file did not reach the browser. */
  failure?: string;
  onSave: () => void;
  onEdit?: () => void;
}

/** What was written, and what the format could not hold. */
export function ExportResult({ info: { fileName, count, size, notes }, pointsAlone, failure, onSave, onEdit }: Props) {
  const { t } = useTranslation();
  const footer = (
    <>
      {onEdit && (
        <QuietButton me="auto" onClick={onEdit}>
          {t("export.another")}
        </QuietButton>
      )}
      <QuietButton onClick={onSave}>
        <Download /> {t("export.again")}
      </QuietButton>
      <Button type="submit" data-autofocus>
        {t("common.done")}
      </Button>
    </>
  );
  return (
    <Modal title={t("export.title")} width="560px" onClose={closeDialog} onSubmit={closeDialog} footer={footer}>
      <Stack gap="3">
        <Message tone={failure ? "error" : "success"} boxed>
          {failure ??
            [
              fileName,
              t(pointsAlone ? "layers.pointCount" : "export.features", { count: count ?? 0 }),
              formatSize(size ?? 0),
            ].join(" · ")}
        </Message>
        <Notes notes={notes} />
      </Stack>
    </Modal>
  );
}

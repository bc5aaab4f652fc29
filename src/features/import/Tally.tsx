import { Button, Text } from "@chakra-ui/react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { ImportReview } from "#core/survey/import-review.ts";
import { Modal } from "#src/ui/Modal.tsx";
import { Notes } from "#src/ui/notes.tsx";

/** "1,237 ready, 3 skipped", which opens the skipped lines with their reasons. */
export function Tally({ review: { report, partial } }: { review: ImportReview }) {
  const { t } = useTranslation();
  const [open, setOpen] = useState(false);
  const skipped = t("import.skipped", { count: report.skipped });
  return (
    <Text role="status">
      <Text as="span" fontWeight="semibold">
        {report.layers?.length && report.layers.every(({ model }) => model)
          ? t("terrain.layersReady", { number: report.layers.length })
          : t(report.layers ? "import.featuresReady" : "import.ready", { count: report.kept })}
      </Text>
      {t("common.comma")}
      {report.skipped === 0 ? (
        skipped
      ) : (
        <Button
          variant="plain"
          h="auto"
          p="0"
          verticalAlign="baseline"
          color="fg.warning"
          textDecoration="underline"
          onClick={() => setOpen(true)}
        >
          {skipped}
        </Button>
      )}
      {partial && (
        <Text as="span" color="fg.muted">
          {" "}
          {t("import.partial")}
        </Text>
      )}
      {open && (
        <Modal
          title={t(report.layers ? "import.skippedFeatures" : "import.skippedLines")}
          width="640px"
          onClose={() => setOpen(false)}
        >
          <Notes notes={report.notes.filter(({ level }) => level === "skipped")} />
        </Modal>
      )}
    </Text>
  );
}

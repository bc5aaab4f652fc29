import { Button, Text } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import { closeDialog, type FarQuestion } from "#src/state/panels.ts";
import { Modal } from "#src/ui/Modal.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";

/** The focus is on Cancel, so that keys typed ahead save nothing. */
export function FarDialog({ text, keep, swap }: FarQuestion) {
  const { t } = useTranslation();
  const answer = (run: () => void) => () => {
    closeDialog();
    run();
  };
  const footer = (
    <>
      <QuietButton data-autofocus onClick={closeDialog}>
        {t("common.cancel")}
      </QuietButton>
      <QuietButton onClick={answer(keep)}>{t("draw.far.keep")}</QuietButton>
      {swap && <Button onClick={answer(swap)}>{t("draw.far.swap")}</Button>}
    </>
  );
  return (
    <Modal title={t("table.far.title")} onClose={closeDialog} footer={footer}>
      <Text overflowWrap="anywhere">{`${text} ${swap ? t("table.far.swapFits") : t("draw.far.check")}`}</Text>
    </Modal>
  );
}

import { Button, Flex, List, Spinner, Stack, Text } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import { ERRORS } from "#core/contract/errors.ts";
import { confirmRegion, stayInRegion, useRegions } from "#src/state/region.ts";
import { Modal } from "#src/ui/Modal.tsx";
import { Message } from "#src/ui/notes.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";

/** A change of region that is under way, has failed, or has a question. */
export function RegionDialog() {
  const { t } = useTranslation();
  const { step, changing, current, target, nameOf, unfinished, failure } = useRegions();
  if (!changing && !["unanswered", "confirming", "unkept"].includes(step)) return null;

  const names = { from: nameOf(current), to: nameOf(target) };
  const footer = (
    <>
      <QuietButton onClick={stayInRegion}>{t("account.region.stay")}</QuietButton>
      <Button type="submit" disabled={changing}>
        {t(step === "confirming" || changing ? "account.region.switch" : "common.retry")}
      </Button>
    </>
  );
  return (
    <Modal title={t("account.region.title", names)} onClose={stayInRegion} onSubmit={confirmRegion} footer={footer}>
      {changing && (
        <Flex role="status" gap="2" align="center">
          <Spinner size="sm" color="fg.muted" />
          {t("account.region.changing")}
        </Flex>
      )}
      {step === "unanswered" && (
        <Message tone="error">
          {failure?.code === ERRORS.regionNotServed.code ? failure.message : t("account.region.unanswered", names)}
        </Message>
      )}
      {step === "unkept" && <Message tone="error">{t("account.region.unkept", names)}</Message>}
      {step === "confirming" && (
        <Stack gap="2">
          <Text>{t("account.region.unfinished", names)}</Text>
          <List.Root ps="5">
            {unfinished.uploads > 0 && (
              <List.Item>{t("account.region.uploads", { number: unfinished.uploads })}</List.Item>
            )}
            {unfinished.edits > 0 && <List.Item>{t("account.region.edits", { number: unfinished.edits })}</List.Item>}
          </List.Root>
          <Text>{t("account.region.kept", names)}</Text>
          {unfinished.uploads > 0 && <Text color="fg.muted">{t("account.region.largeFiles")}</Text>}
        </Stack>
      )}
    </Modal>
  );
}

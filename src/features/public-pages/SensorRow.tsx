import { Badge, Box, Flex, Text } from "@chakra-ui/react";
import { Check, Copy, RotateCcw, Trash2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { failsCheckDigit, groupedIccid } from "#core/contract/iccid.ts";
import type { SensorEntry } from "#core/contract/schemas/public-pages.ts";
import { call } from "#src/api/client.ts";
import { formatDate } from "#src/i18n/format.ts";
import { attempt, useWrite } from "#src/state/server-data.ts";
import { ActionMenu } from "#src/ui/ActionMenu.tsx";
import { copyText } from "#src/ui/copy.ts";
import { FormFooter } from "#src/ui/FormFooter.tsx";
import { Modal } from "#src/ui/Modal.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { showToast } from "#src/ui/toast.ts";
import { ToolButton } from "#src/ui/ToolButton.tsx";

export function SensorRow({ entry, onChanged }: { entry: SensorEntry; onChanged: () => void }) {
  const { t } = useTranslation();
  const { id, serial, iccid, contact, brand, createdAt, doneAt } = entry;
  const [deleting, setDeleting] = useState(false);
  const marking = useWrite("markSensorEntry", []);
  const removal = useWrite("deleteSensorEntry", []);

  const reopen = () => attempt(call("markSensorEntry", { params: { id }, body: { done: false } }).finally(onChanged));
  const markDone = () =>
    attempt(marking.mutateAsync({ params: { id }, body: { done: true } }).finally(onChanged), () =>
      showToast({
        type: "success",
        id,
        title: t("publicPages.entries.markedDone", { serial }),
        action: { label: t("common.undo"), onClick: reopen },
      }),
    );
  const remove = () => attempt(removal.mutateAsync({ params: { id } }).finally(onChanged));

  return (
    <Flex as="li" gap="1" py="2.5" align="center" borderTopWidth="1px" borderColor="border.muted">
      <Box flex="1" minW="0" overflowWrap="anywhere" fontVariantNumeric="tabular-nums">
        <Flex columnGap="3" align="center" wrap="wrap">
          <Text fontWeight="semibold">{serial}</Text>
          <Text dir="ltr">{groupedIccid(iccid)}</Text>
          {failsCheckDigit(iccid) && <Badge colorPalette="orange">{t("publicPages.entries.doubtful")}</Badge>}
        </Flex>
        <Text>{contact}</Text>
        <Flex columnGap="3" wrap="wrap" textStyle="caption" color="fg.muted">
          <span>{formatDate(createdAt)}</span>
          {brand && <span>{brand}</span>}
          {doneAt && <Text color="fg.success">{t("publicPages.entries.doneAt", { time: formatDate(doneAt) })}</Text>}
        </Flex>
      </Box>
      {doneAt ? (
        <ToolButton icon={RotateCcw} label={t("publicPages.entries.reopen")} onClick={reopen} />
      ) : (
        <QuietButton aria-label={t("publicPages.entries.markDone")} loading={marking.isPending} onClick={markDone}>
          <Check />
          <Box hideBelow="sm">{t("publicPages.entries.markDone")}</Box>
        </QuietButton>
      )}
      <ActionMenu
        label={t("common.actionsFor", { name: serial })}
        actions={[
          { label: t("publicPages.entries.copyIccid"), icon: Copy, run: () => copyText(iccid) },
          { label: t("common.delete"), icon: Trash2, run: () => setDeleting(true) },
        ]}
      />
      {deleting && (
        <Modal
          title={t("publicPages.entries.deleteTitle")}
          onClose={() => setDeleting(false)}
          onSubmit={remove}
          footer={
            <FormFooter onClose={() => setDeleting(false)} colorPalette="red" loading={removal.isPending}>
              {t("common.delete")}
            </FormFooter>
          }
        >
          <Text overflowWrap="anywhere">{t("publicPages.entries.deleteText", { serial, contact })}</Text>
        </Modal>
      )}
    </Flex>
  );
}

import { Box, Text } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import { z } from "zod";
import { formatSize } from "#src/i18n/format.ts";
import { useWrite } from "#src/state/server-data.ts";
import { TextField } from "#src/ui/fields.tsx";
import { useForm } from "#src/ui/use-form.ts";
import { FormModal } from "#src/ui/FormModal.tsx";

const GIB = 2 ** 30;
const quotaSchema = z.object({
  // "1,000" could be one or a thousand, so a decimal comma takes at most two digits.
  quota: z
    .string()
    .trim()
    .regex(/^(?:\d{1,6}(?:\.\d+|,\d\d?)?)?$/)
    .transform((text) => (text ? Math.round(Number(text.replace(",", ".")) * GIB) : null)),
});

interface Props {
  endpoint: "updateAccount" | "updateManagedGroup";
  holder: { id: string; name: string; usedBytes: number; quotaBytes: number | null };
  help: string;
  onClose: () => void;
}

export function QuotaDialog({ endpoint, holder: { id, name, usedBytes, quotaBytes }, help, onClose }: Props) {
  const { t } = useTranslation();
  const update = useWrite(endpoint, ["space"], { quiet: true });
  const quota = quotaBytes === null ? "" : String(Number((quotaBytes / GIB).toFixed(6)));
  const form = useForm(quotaSchema, { quota }, { quota: t("users.quota") });
  function submit() {
    const values = form.submit();
    if (values) update.mutate({ params: { id }, body: { quotaBytes: values.quota } }, { onSuccess: onClose });
  }
  return (
    <FormModal
      title={t("users.setQuota")}
      submitLabel={t("common.save")}
      write={update}
      onSubmit={submit}
      onClose={onClose}
    >
      <Box>
        <Text fontWeight="medium" overflowWrap="anywhere">
          {name}
        </Text>
        <Text textStyle="caption" color="fg.muted">
          {t("account.used", { used: formatSize(usedBytes) })}
        </Text>
      </Box>
      <TextField {...form.field("quota")} help={help} inputMode="decimal" autoComplete="off" autoFocus />
    </FormModal>
  );
}

import { Button, SimpleGrid } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import { z } from "zod";
import type { SaleSettings } from "#core/contract/schemas/orders.ts";
import { attempt, useWrite } from "#src/state/server-data.ts";
import { Card } from "#src/ui/Card.tsx";
import { Failure } from "#src/ui/Failure.tsx";
import { TextField } from "#src/ui/fields.tsx";
import { Form } from "#src/ui/Form.tsx";
import { Message } from "#src/ui/notes.tsx";
import { Loaded } from "#src/ui/states.tsx";
import { showToast } from "#src/ui/toast.ts";
import { useForm } from "#src/ui/use-form.ts";
import { LIMIT_FIELDS, limitTexts } from "./limit-fields.ts";
import { LongField } from "./parts.tsx";
import { PlanList } from "./PlanList.tsx";
import { useFreshReply } from "./replies.ts";
import { roundSize } from "./words.ts";

const schema = z.object({ ...LIMIT_FIELDS, seller: z.string(), transferInstructions: z.string() });

function SettingsForm({ settings }: { settings: SaleSettings }) {
  const { t } = useTranslation();
  const { free, seller, transferInstructions, defaultQuotaBytes, stripeWebhookUrl } = settings;
  const save = useWrite("setSaleSettings", ["order", "space"], { quiet: true });
  const form = useForm(
    schema,
    { ...limitTexts(free), seller, transferInstructions },
    {
      quotaBytes: t("orders.freeSpace"),
      memberLimit: t("orders.freeMembers"),
      seller: t("orders.seller"),
      transferInstructions: t("orders.instructions"),
    },
  );
  function submit() {
    const values = form.submit();
    if (!values) return;
    const { quotaBytes, memberLimit, ...texts } = values;
    attempt(save.mutateAsync({ body: { ...texts, free: { quotaBytes, memberLimit } } }), () =>
      showToast({ type: "success", title: t("orders.saved") }),
    );
  }
  return (
    <Card title={t("orders.settings")} text={t("orders.settingsHelp")}>
      <Form onSubmit={submit}>
        <SimpleGrid columns={{ base: 1, sm: 2 }} gap="4">
          <TextField
            {...form.field("quotaBytes")}
            inputMode="decimal"
            help={t("orders.freeSpaceHelp")}
            placeholder={defaultQuotaBytes === null ? t("orders.noLimit") : roundSize(defaultQuotaBytes)}
          />
          <TextField
            {...form.field("memberLimit")}
            inputMode="numeric"
            help={t("orders.freeMembersHelp")}
            placeholder={t("orders.noLimit")}
          />
          <LongField {...form.field("transferInstructions")} rows={4} help={t("orders.instructionsHelp")} />
          <LongField {...form.field("seller")} rows={4} help={t("orders.sellerHelp")} />
        </SimpleGrid>
        <Message tone={stripeWebhookUrl ? "success" : "info"}>
          {stripeWebhookUrl ? t("orders.stripeOn", { url: stripeWebhookUrl }) : t("orders.stripeOff")}
        </Message>
        <Failure error={save.error} />
        <Button type="submit" alignSelf="start" loading={save.isPending}>
          {t("common.save")}
        </Button>
      </Form>
    </Card>
  );
}

/** What the server's administrator sells, and how. */
export function Selling() {
  return (
    <Loaded query={useFreshReply("getSaleSettings")}>
      {(settings) => (
        <>
          <PlanList settings={settings} />
          {/* Starts afresh when another administrator has saved, so that saving here does not undo that unseen. */}
          <SettingsForm key={JSON.stringify(settings)} settings={settings} />
        </>
      )}
    </Loaded>
  );
}

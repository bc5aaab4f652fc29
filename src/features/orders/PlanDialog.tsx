import { Box, Flex, SimpleGrid, Stack } from "@chakra-ui/react";
import { Plus, X } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { z } from "zod";
import { CURRENCIES, parseAmount, placesOf, plainAmount } from "#core/contract/money.ts";
import { ORDER_LIMITS, type Plan, planDraft, price } from "#core/contract/schemas/orders.ts";
import { useWrite } from "#src/state/server-data.ts";
import { Failure } from "#src/ui/Failure.tsx";
import { CheckField, SelectField, TextField } from "#src/ui/fields.tsx";
import { FormFooter } from "#src/ui/FormFooter.tsx";
import { Modal } from "#src/ui/Modal.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { useForm } from "#src/ui/use-form.ts";
import { LIMIT_FIELDS, limitTexts, wholeField } from "./limit-fields.ts";
import { LongField } from "./parts.tsx";
import { USUAL_CURRENCIES } from "./words.ts";

const schema = z.object({
  name: planDraft.shape.name,
  description: z.string(),
  months: wholeField(ORDER_LIMITS.months),
  ...LIMIT_FIELDS,
});
const OFFERED_FIRST = ["USD", "CNY", "RUB", "EUR", ...CURRENCIES];

interface PriceRow {
  currency: string;
  text: string;
}

const priceOf = ({ currency, text }: PriceRow) =>
  price.safeParse({ currency, amount: parseAmount(text, currency) }).data;

function Prices({
  rows,
  showsErrors,
  onChange,
}: {
  rows: PriceRow[];
  showsErrors: boolean;
  onChange: (rows: PriceRow[]) => void;
}) {
  const { t, i18n } = useTranslation();
  const names = new Intl.DisplayNames(i18n.language, { type: "currency" });
  const isUnused = (code: string) => rows.every(({ currency }) => currency !== code);
  const next = OFFERED_FIRST.find(isUnused);
  return (
    <Stack gap="2">
      {rows.map((row, index) => {
        const { currency, text } = row;
        const codes = CURRENCIES.filter((code) => code === currency || isUnused(code));
        const example = plainAmount({ currency, amount: 120 * 10 ** placesOf(currency) });
        return (
          <Flex key={index} gap="3" align="start">
            <SelectField
              label={t("orders.currency")}
              value={currency}
              options={codes.map((code) => [code, `${code} · ${names.of(code)}`] as const)}
              onChange={(code) => onChange(rows.with(index, { currency: code, text }))}
            />
            <TextField
              label={t("orders.priceIn", { currency })}
              value={text}
              inputMode="decimal"
              autoComplete="off"
              placeholder={example}
              error={showsErrors && !priceOf(row) ? t("orders.priceInvalid", { example }) : undefined}
              onChange={(typed) => onChange(rows.with(index, { currency, text: typed }))}
            />
            {rows.length > 1 && (
              <Box pt="5">
                <ToolButton
                  icon={X}
                  label={t("orders.removePrice", { currency })}
                  onClick={() => onChange(rows.toSpliced(index, 1))}
                />
              </Box>
            )}
          </Flex>
        );
      })}
      {next && (
        <QuietButton alignSelf="start" onClick={() => onChange([...rows, { currency: next, text: "" }])}>
          <Plus /> {t("orders.addPrice")}
        </QuietButton>
      )}
    </Stack>
  );
}

/** With no plan, it adds one. */
export function PlanDialog({ plan, onClose }: { plan: Plan | null; onClose: () => void }) {
  const { t, i18n } = useTranslation();
  const create = useWrite("createPlan", ["order"], { quiet: true });
  const update = useWrite("updatePlan", ["order"], { quiet: true });
  const write = plan ? update : create;
  const form = useForm(
    schema,
    {
      name: plan?.name ?? "",
      description: plan?.description ?? "",
      months: String(plan?.months ?? 12),
      ...limitTexts(plan ?? { quotaBytes: 100 * 2 ** 30, memberLimit: null }),
    },
    {
      name: t("common.name"),
      description: t("orders.description"),
      months: t("orders.termMonths"),
      quotaBytes: t("orders.spaceGb"),
      memberLimit: t("orders.members"),
    },
  );
  const [rows, setRows] = useState<PriceRow[]>(
    plan?.prices.map((each) => ({ currency: each.currency, text: plainAmount(each) })) ?? [
      { currency: USUAL_CURRENCIES[i18n.language] ?? "USD", text: "" },
    ],
  );
  const [onSale, setOnSale] = useState(plan?.onSale ?? true);

  function submit() {
    const [values, prices] = [form.submit(), rows.flatMap((row) => priceOf(row) ?? [])];
    if (!values || prices.length < rows.length) return;
    const body = { ...values, prices, onSale };
    if (plan) update.mutate({ params: { id: plan.id }, body }, { onSuccess: onClose });
    else create.mutate({ body }, { onSuccess: onClose });
  }

  return (
    <Modal
      title={t(plan ? "orders.editPlan" : "orders.addPlan")}
      width="520px"
      onClose={onClose}
      onSubmit={submit}
      footer={
        <FormFooter onClose={onClose} loading={write.isPending}>
          {t("common.save")}
        </FormFooter>
      }
    >
      <Stack gap="4">
        <TextField {...form.field("name")} autoComplete="off" autoFocus />
        <SimpleGrid columns={{ base: 1, sm: 3 }} gap="3">
          <TextField {...form.field("quotaBytes")} placeholder={t("orders.noLimit")} inputMode="decimal" />
          <TextField {...form.field("memberLimit")} placeholder={t("orders.noLimit")} inputMode="numeric" />
          <TextField {...form.field("months")} inputMode="numeric" />
        </SimpleGrid>
        <Prices rows={rows} showsErrors={form.attempted} onChange={setRows} />
        <LongField {...form.field("description")} rows={2} />
        <CheckField label={t("orders.onSale")} checked={onSale} onChange={setOnSale} />
        <Failure error={write.error} />
      </Stack>
    </Modal>
  );
}

import { Badge, Box, Button, Flex, Text } from "@chakra-ui/react";
import { Gem, Pencil, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Plan, SaleSettings } from "#core/contract/schemas/orders.ts";
import { call } from "#src/api/client.ts";
import { attempt, refreshSoon, useWrite } from "#src/state/server-data.ts";
import { Card } from "#src/ui/Card.tsx";
import { ActionMenu } from "#src/ui/ActionMenu.tsx";
import { Message } from "#src/ui/notes.tsx";
import { Empty, Loaded } from "#src/ui/states.tsx";
import { showToast } from "#src/ui/toast.ts";
import { PlanDialog } from "./PlanDialog.tsx";
import { useFreshReply } from "./replies.ts";
import { useWords } from "./words.ts";

function PlanRow({ plan, onEdit }: { plan: Plan; onEdit: () => void }) {
  const { t } = useTranslation();
  const words = useWords();
  const remove = useWrite("deletePlan", ["order"]);
  const { id, revision: _revision, ...body } = plan;
  const undo = {
    label: t("common.undo"),
    onClick: () => attempt(call("createPlan", { body }), () => refreshSoon("order")),
  };
  const drop = () =>
    attempt(remove.mutateAsync({ params: { id } }), () =>
      showToast({ type: "info", title: t("common.deleted", { name: plan.name }), action: undo }),
    );
  return (
    <Flex as="li" gap="3" py="2" align="center" borderTopWidth="1px" borderColor="border.muted">
      <Box flex="1" minW="0">
        <Flex columnGap="2" align="center" wrap="wrap">
          <Text fontWeight="medium">{plan.name}</Text>
          {!plan.onSale && <Badge colorPalette="gray">{t("orders.notOnSale")}</Badge>}
        </Flex>
        <Text textStyle="caption" color="fg.muted">
          {words.limits(plan, true)} · {words.months(plan.months)}
        </Text>
      </Box>
      <Box textAlign="end" fontVariantNumeric="tabular-nums">
        {plan.prices.map((price) => (
          <Text key={price.currency}>{words.money(price)}</Text>
        ))}
      </Box>
      <ActionMenu
        label={t("common.actionsFor", { name: plan.name })}
        actions={[
          { label: t("orders.editPlan"), icon: Pencil, run: onEdit },
          { label: t("common.delete"), icon: Trash2, run: drop },
        ]}
      />
    </Flex>
  );
}

/** Settings that make the plans on sale pointless, or impossible to pay for. */
function warningsOf(plans: Plan[], { free, defaultQuotaBytes, transferInstructions, stripeWebhookUrl }: SaleSettings) {
  const sold = plans.filter(({ onSale }) => onSale);
  return Object.entries({
    noMethod: sold.length > 0 && !transferInstructions && !stripeWebhookUrl,
    freeSpace: (free.quotaBytes ?? defaultQuotaBytes) === null && sold.some(({ quotaBytes }) => quotaBytes !== null),
    freeMembers: free.memberLimit === null && sold.some(({ memberLimit }) => memberLimit !== null),
  }).flatMap(([warning, holds]) => (holds ? warning : []));
}

export function PlanList({ settings }: { settings: SaleSettings }) {
  const { t } = useTranslation();
  const plans = useFreshReply("listPlans");
  const [editing, setEditing] = useState<Plan | "new" | null>(null);
  return (
    <Card
      title={t("orders.plans")}
      text={t("orders.managePlansHelp")}
      action={
        <Button onClick={() => setEditing("new")}>
          <Plus /> {t("orders.addPlan")}
        </Button>
      }
    >
      <Loaded query={plans}>
        {(list) =>
          list.length === 0 ? (
            <Empty icon={Gem} title={t("orders.nothingOnSale")} text={t("orders.noPlansHelp")} />
          ) : (
            <ul>
              {list.map((plan) => (
                <PlanRow key={plan.id} plan={plan} onEdit={() => setEditing(plan)} />
              ))}
            </ul>
          )
        }
      </Loaded>
      {warningsOf(plans.data ?? [], settings).map((warning) => (
        <Message key={warning} tone="warning" boxed>
          {t(`orders.warning.${warning}`)}
        </Message>
      ))}
      {editing && <PlanDialog plan={editing === "new" ? null : editing} onClose={() => setEditing(null)} />}
    </Card>
  );
}

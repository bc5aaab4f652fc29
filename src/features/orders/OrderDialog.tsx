import { Box, Button, Flex, Stack, Text } from "@chakra-ui/react";
import { Printer } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Order } from "#core/contract/schemas/orders.ts";
import { formatDate } from "#src/i18n/format.ts";
import { useAuth } from "#src/state/auth.ts";
import { Modal } from "#src/ui/Modal.tsx";
import { Message } from "#src/ui/notes.tsx";
import { Facts, Group } from "#src/ui/Panel.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { type Act, ActDialog, actsOn } from "./ActDialog.tsx";
import { StatusBadge } from "./parts.tsx";
import { Payment } from "./Payment.tsx";
import { Receipt } from "./Receipt.tsx";
import { type Checkout, useCheckout } from "./use-checkout.ts";
import { useWords } from "./words.ts";

function History({ order }: { order: Order }) {
  const { t } = useTranslation();
  return (
    <Group title={t("orders.history")}>
      <Stack as="ol" gap="1.5" aria-label={t("orders.history")}>
        {order.history.map(({ kind, at, by, reference }, index) => (
          <Flex as="li" key={index} gap="3" justify="space-between">
            <Box minW="0" overflowWrap="anywhere">
              {t(`orders.step.${kind}`)}
              <Text textStyle="caption" color="fg.muted">
                {[by, reference].filter(Boolean).join(" · ")}
              </Text>
            </Box>
            <Text
              textStyle="caption"
              lineHeight="20px"
              color="fg.muted"
              flexShrink="0"
              fontVariantNumeric="tabular-nums"
            >
              {formatDate(at)}
            </Text>
          </Flex>
        ))}
      </Stack>
    </Group>
  );
}

function Summary({ order, isUnpaid }: { order: Order; isUnpaid: boolean }) {
  const { t } = useTranslation();
  const words = useWords();
  const refunded = order.refundedAmount > 0 && words.money({ ...order, amount: order.refundedAmount });
  const optional: [string, string | false][] = [
    [t("orders.billTo"), order.billTo],
    [t("orders.payUntil"), isUnpaid && formatDate(order.payBy)],
    [t("orders.refundedAmount"), refunded],
  ];
  return (
    <Facts
      rows={[
        [t("orders.state"), <StatusBadge key="status" order={order} />],
        [t("orders.plan"), `${order.planName} · ${words.months(order.months)}`],
        [t("orders.for"), words.spaceOf(order)],
        [t("orders.gives"), words.limits(order, order.spaceKind === "group")],
        [t("orders.buyer"), `${order.buyerName} (${order.buyerEmail})`],
        ...optional.filter(([, value]) => value),
        [t("orders.total"), <b key="total">{words.money(order)}</b>],
      ]}
    />
  );
}

export function OrderView({ order, checkout, onClose }: { order: Order; checkout: Checkout; onClose: () => void }) {
  const { t } = useTranslation();
  const isAdministrator = useAuth().user?.administrator;
  const [act, setAct] = useState<Act | null>(null);
  const { state, send, mayPay } = checkout;
  const { failure } = state.context;

  if (act) {
    const done = (changed: Order) => {
      send({ type: "learn", order: changed });
      setAct(null);
    };
    return <ActDialog act={act} order={order} onDone={done} onClose={() => setAct(null)} />;
  }

  const acts = isAdministrator ? actsOn(order).filter((each) => !mayPay || each !== "cancelManagedOrder") : [];
  const footer = (
    <>
      {mayPay && (state.matches("unpaid") || state.matches("cancelling")) && (
        <QuietButton me="auto" loading={state.matches("cancelling")} onClick={() => send({ type: "cancel" })}>
          {t("orders.act.cancelManagedOrder")}
        </QuietButton>
      )}
      {acts.map((each) => {
        const Choice = each === "confirmTransfer" ? Button : QuietButton;
        return (
          <Choice key={each} onClick={() => setAct(each)}>
            {t(`orders.act.${each}`)}
          </Choice>
        );
      })}
      {order.paidAt && (
        <QuietButton onClick={() => print()}>
          <Printer /> {t("orders.printReceipt")}
        </QuietButton>
      )}
      <QuietButton hideBelow="sm" onClick={onClose}>
        {t("common.done")}
      </QuietButton>
    </>
  );
  return (
    <Modal title={t("orders.orderNo", { orderNo: order.orderNo })} width="520px" onClose={onClose} footer={footer}>
      <Stack gap="4">
        <Summary order={order} isUnpaid={!state.matches("settled")} />
        {order.isTest && (
          <Message tone="warning" boxed>
            {t("orders.testPayment")}
          </Message>
        )}
        {order.hasStrayPayment && (
          <Message tone="warning" boxed>
            {t(isAdministrator ? "orders.strayToReturn" : "orders.stray")}
          </Message>
        )}
        {isAdministrator && order.status === "paid" && order.method === "stripe" && (
          <Message tone="info">{t("orders.refundAtStripe")}</Message>
        )}
        <Payment order={order} checkout={checkout} />
        {failure && (
          <Message tone="error" boxed>
            {failure.message}
          </Message>
        )}
        <History order={order} />
      </Stack>
      {order.paidAt && <Receipt order={order} />}
    </Modal>
  );
}

export function OrderDialog({ order, isBack, onClose }: { order: Order; isBack?: boolean; onClose: () => void }) {
  const checkout = useCheckout(order, isBack);
  return <OrderView order={checkout.state.context.order ?? order} checkout={checkout} onClose={onClose} />;
}

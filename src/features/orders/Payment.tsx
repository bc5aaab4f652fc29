import { Box, Button, Flex, Spinner, Stack, Text } from "@chakra-ui/react";
import { Copy, CreditCard, Landmark } from "lucide-react";
import { useTranslation } from "react-i18next";
import { plainAmount } from "#core/contract/money.ts";
import type { Order } from "#core/contract/schemas/orders.ts";
import { copyText } from "#src/ui/copy.ts";
import { Message } from "#src/ui/notes.tsx";
import { Group } from "#src/ui/Panel.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import type { Checkout } from "./use-checkout.ts";
import { useWords } from "./words.ts";

function ToCopy({ label, shown, text }: { label: string; shown: string; text: string }) {
  const { t } = useTranslation();
  return (
    <Flex align="center" gap="2">
      <Text flex="1" color="fg.muted">
        {label}
      </Text>
      <Text fontWeight="semibold" fontVariantNumeric="tabular-nums" whiteSpace="nowrap">
        {shown}
      </Text>
      <ToolButton icon={Copy} label={t("orders.copy", { what: label })} onClick={() => copyText(text)} />
    </Flex>
  );
}

function Transfer({ order }: { order: Order }) {
  const { t } = useTranslation();
  const words = useWords();
  return (
    <Group title={t("orders.method.transfer")}>
      <Box bg="bg.subtle" borderWidth="1px" rounded="md" ps="3" pe="1" py="2">
        <Text whiteSpace="pre-wrap" overflowWrap="anywhere" mb="2" pe="2">
          {order.transferInstructions}
        </Text>
        <ToCopy label={t("orders.amount")} shown={words.money(order)} text={plainAmount(order)} />
        <ToCopy label={t("orders.reference")} shown={order.orderNo} text={order.orderNo} />
      </Box>
      <Text color="fg.muted">{t("orders.transferHelp")}</Text>
    </Group>
  );
}

/** What an unpaid order waits for, and the ways to pay it. */
export function Payment({ order, checkout: { state, send, mayPay } }: { order: Order; checkout: Checkout }) {
  const { t } = useTranslation();
  if (state.matches("settled")) return null;
  if (state.matches("processing"))
    return (
      <Message tone="info" boxed>
        {t("orders.processing")}
      </Message>
    );
  if (!mayPay) return null;
  if (state.matches("confirming") || state.matches("leaving")) {
    return (
      <Flex role="status" gap="2" align="center" bg="bg.subtle" px="3" py="2" rounded="md">
        <Spinner size="xs" flexShrink="0" />
        {t(state.matches("leaving") ? "orders.leaving" : "orders.confirming")}
      </Flex>
    );
  }
  const methods = order.methods.filter((method) => method !== "transfer" || !order.transferInstructions);
  const lastStep = order.history.at(-1)?.kind;
  return (
    <>
      {lastStep === "paymentFailed" && (
        <Message tone="warning" boxed>
          {t("orders.failed")}
        </Message>
      )}
      {state.context.isBack && lastStep === "stripeChosen" && (
        <Message tone="warning" boxed>
          {t("orders.unconfirmed")}
        </Message>
      )}
      {order.methods.length === 0 && (
        <Message tone="warning" boxed>
          {t("orders.noWayToPay")}
        </Message>
      )}
      {order.transferInstructions && <Transfer order={order} />}
      {methods.length > 0 && (
        <Stack gap="2">
          {methods.map((method, index) => {
            const Choice = index === 0 && !order.transferInstructions ? Button : QuietButton;
            return (
              <Choice
                key={method}
                size="sm"
                h="auto"
                py="2"
                whiteSpace="normal"
                disabled={!state.matches("unpaid")}
                onClick={() => send({ type: "pay", method })}
              >
                {method === "stripe" ? <CreditCard /> : <Landmark />}
                {t(`orders.payBy.${method}`)}
              </Choice>
            );
          })}
        </Stack>
      )}
    </>
  );
}

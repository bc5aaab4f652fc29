import { Stack, Text } from "@chakra-ui/react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { LIMITS } from "#core/contract/limits.ts";
import { statusAfter } from "#core/contract/order-lifecycle.ts";
import type { Order } from "#core/contract/schemas/orders.ts";
import { useWrite } from "#src/state/server-data.ts";
import { Failure } from "#src/ui/Failure.tsx";
import { TextField } from "#src/ui/fields.tsx";
import { FormFooter } from "#src/ui/FormFooter.tsx";
import { Modal } from "#src/ui/Modal.tsx";
import { useWords } from "./words.ts";

export type Act = "cancelManagedOrder" | "refundTransfer" | "confirmTransfer";

/** What the server's administrator can do to the order now. */
export function actsOn(order: Order): Act[] {
  const acts: Act[] = [];
  if (statusAfter(order, "cancel")) acts.push("cancelManagedOrder");
  if (statusAfter(order, "refund") && order.method === "transfer") acts.push("refundTransfer");
  if (statusAfter(order, "pay") && order.history.some(({ kind }) => kind === "transferChosen"))
    acts.push("confirmTransfer");
  return acts;
}

/** A right payment that came second, and that Stripe still holds. */
const hasSpare = ({ history }: Order) =>
  history.some(
    ({ kind, reference }, index) =>
      kind === "paidTwice" &&
      !history.slice(index).some((later) => later.kind === "strayReturned" && later.reference === reference),
  );

interface Props {
  act: Act;
  order: Order;
  onDone: (order: Order) => void;
  onClose: () => void;
}

/** None of these can be undone, so each is asked about first. */
export function ActDialog({ act, order, onDone, onClose }: Props) {
  const { t } = useTranslation();
  const words = useWords();
  const write = useWrite(act, ["order", "space"], { quiet: true });
  const [reference, setReference] = useState("");
  const { orderNo } = order;
  const title = t(`orders.act.${act}`);
  const help =
    act === "refundTransfer" && hasSpare(order) ? "orders.refundOneOfTwo" : (`orders.actHelp.${act}` as const);
  return (
    <Modal
      title={title}
      onClose={onClose}
      onSubmit={() => write.mutate({ body: { orderNo, reference } }, { onSuccess: onDone })}
      footer={
        <FormFooter
          onClose={onClose}
          // Beside "Cancel order", a second "Cancel" would be a riddle.
          {...(act !== "confirmTransfer" && { closeLabel: t("common.close"), colorPalette: "red" })}
          loading={write.isPending}
        >
          {title}
        </FormFooter>
      }
    >
      <Stack gap="4">
        <Text>{t(help, { orderNo, amount: words.money(order) })}</Text>
        <TextField
          label={t("orders.note")}
          help={t("orders.noteHelp")}
          maxLength={LIMITS.nameLength}
          value={reference}
          onChange={setReference}
          autoFocus
        />
        <Failure error={write.error} />
      </Stack>
    </Modal>
  );
}

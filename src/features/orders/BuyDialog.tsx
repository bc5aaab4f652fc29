import { Stack } from "@chakra-ui/react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Space } from "#core/contract/schemas/accounts.ts";
import type { Offer, VipInfo } from "#core/contract/schemas/orders.ts";
import { loweredMemberLimit, withTerm } from "#core/contract/terms.ts";
import { FormFooter } from "#src/ui/FormFooter.tsx";
import { Modal } from "#src/ui/Modal.tsx";
import { Message } from "#src/ui/notes.tsx";
import { Facts } from "#src/ui/Panel.tsx";
import { OrderView } from "./OrderDialog.tsx";
import { LongField } from "./parts.tsx";
import { useCheckout } from "./use-checkout.ts";
import { formatDay, useWords } from "./words.ts";

interface Props {
  offer: Offer;
  price: Offer["prices"][number];
  space: Space;
  vip: VipInfo;
  onClose: () => void;
}

/** Where the plan would fall among the space's terms, by the rule that the server uses. */
function outlookOf(offer: Offer, { status, term, upcoming }: VipInfo, now: string) {
  const terms = status === "active" && term ? [term, ...upcoming] : [];
  const after = withTerm(terms, { ...offer, orderId: "", planId: offer.id, planName: offer.name }, offer.months, now);
  const own = after.find(({ orderId }) => orderId === "")!;
  return { ...own, waits: own.startsAt > now, putsOff: after.at(-1) !== own };
}

export function BuyDialog({ offer, price, space, vip, onClose }: Props) {
  const { t } = useTranslation();
  const words = useWords();
  const checkout = useCheckout(null);
  const [billTo, setBillTo] = useState("");
  const [now] = useState(() => new Date().toISOString());
  const { state, send } = checkout;
  const { order, failure } = state.context;
  if (order) return <OrderView order={order} checkout={checkout} onClose={onClose} />;

  const { currency, amount } = price;
  const request = { spaceId: space.id, planId: offer.id, revision: offer.revision, currency, amount, billTo };
  const { startsAt, endsAt, waits, putsOff } = outlookOf(offer, vip, now);
  const displaced = space.kind === "group" && putsOff && !waits && vip.term;
  const fewerMembers = displaced && loweredMemberLimit(vip.free, displaced, offer);
  return (
    <Modal
      title={t("orders.newOrder")}
      onClose={onClose}
      onSubmit={() => send({ type: "place", request })}
      footer={
        <FormFooter onClose={onClose} loading={state.matches("placing")}>
          {t("orders.place")}
        </FormFooter>
      }
    >
      <Stack gap="4">
        <Facts
          rows={[
            [t("orders.plan"), offer.name],
            [t("orders.for"), words.spaceOf({ spaceKind: space.kind, spaceName: space.name })],
            [t("orders.gives"), words.limits(offer, space.kind === "group")],
            [t("orders.term"), words.months(offer.months)],
            [t("orders.total"), <b key="total">{words.money(price)}</b>],
          ]}
        />
        <Message tone="info" boxed>
          {waits
            ? t("orders.startsLater", { from: formatDay(startsAt), to: formatDay(endsAt) })
            : t("orders.startsAtOnce")}
          {putsOff && ` ${t("orders.putsOff")}`}
        </Message>
        {fewerMembers && (
          <Message tone="warning" boxed>
            {t("orders.fewerMembers", { limit: fewerMembers })}
          </Message>
        )}
        <LongField
          label={t("orders.billTo")}
          help={t("orders.billToHelp")}
          rows={2}
          value={billTo}
          onChange={setBillTo}
        />
        {failure && (
          <Message tone="error" boxed>
            {failure.message}
          </Message>
        )}
      </Stack>
    </Modal>
  );
}

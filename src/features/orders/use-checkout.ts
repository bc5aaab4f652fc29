import { useQuery } from "@tanstack/react-query";
import { useMachine } from "@xstate/react";
import { useEffect } from "react";
import { fromPromise } from "xstate";
import { reaches } from "#core/contract/roles.ts";
import type { Order } from "#core/contract/schemas/orders.ts";
import { checkoutMachine } from "#machines/order/checkout-machine.ts";
import { call } from "#src/api/client.ts";
import { refreshSoon, replyOptions } from "#src/state/server-data.ts";
import { useSpaces } from "#src/state/space.ts";
import { FRESH } from "./replies.ts";

/** The webhook may have come before this page began to listen. */
const CONFIRMING_POLL_MS = 2000;
const quiet = { quiet: true };

const machine = checkoutMachine.provide({
  actors: {
    place: fromPromise(({ input }) => call("createOrder", { body: input }, quiet)),
    pay: fromPromise(({ input }) => call("payOrder", { body: input }, quiet)),
    cancel: fromPromise(({ input }) => call("cancelOrder", { body: input }, quiet)),
  },
  actions: { leaveFor: (_, { url }) => location.assign(url), refetch: () => refreshSoon("order") },
});

/** `listed` is the order as its list last had it, which is all that someone outside its space can learn. */
export function useCheckout(listed: Order | null, isBack = false) {
  const [state, send] = useMachine(machine, { input: { order: listed, isBack } });
  const { order } = state.context;
  const mayPay = reaches(useSpaces().find(({ id }) => id === order?.spaceId)?.role, "admin");
  const { data: fetched } = useQuery({
    ...replyOptions("getOrder", { query: { orderNo: order?.orderNo ?? "" } }),
    ...FRESH,
    ...(state.matches("confirming") && { refetchInterval: CONFIRMING_POLL_MS }),
    enabled: mayPay,
  });
  useEffect(() => {
    for (const heard of [listed, fetched]) if (heard) send({ type: "learn", order: heard });
  }, [listed, fetched, send]);

  const status = order?.status;
  useEffect(() => {
    if (status === "paid" || status === "refunded") refreshSoon("order", "space");
  }, [status]);

  useEffect(() => {
    const resume = () => send({ type: "resume" });
    addEventListener("pageshow", resume);
    return () => removeEventListener("pageshow", resume);
  }, [send]);
  return { state, send, mayPay };
}

export type Checkout = ReturnType<typeof useCheckout>;

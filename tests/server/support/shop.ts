import type { EndpointInput } from "#core/contract/endpoints.ts";
import { ERRORS } from "#core/contract/errors.ts";
import type { Plan } from "#core/contract/schemas/orders.ts";
import type { Client } from "./client.ts";

export const PLAN = {
  name: "Team",
  quotaBytes: 1000,
  memberLimit: 3,
  months: 1,
  prices: [{ currency: "USD", amount: 1999 }],
};
export const SETTINGS = {
  free: { quotaBytes: 10, memberLimit: 2 },
  seller: "Survey Ltd",
  transferInstructions: "IBAN XX00 1234",
};

export const addPlan = (administrator: Client, changes: Partial<EndpointInput<"createPlan">["body"]> = {}) =>
  administrator.call("createPlan", { body: { ...PLAN, ...changes } });

export const requestFor = ({ spaceId }: Client, { id, revision, prices }: Plan) => ({
  spaceId,
  planId: id,
  revision,
  ...prices[0],
});

export async function orderByTransfer(buyer: Client, plan: Plan): Promise<string> {
  const { orderNo } = await buyer.call("createOrder", { body: requestFor(buyer, plan) });
  await buyer.call("payOrder", { body: { orderNo, method: "transfer" } });
  return orderNo;
}

/** The name of the error, or "ok". */
export async function outcome(attempt: Promise<{ code: string }>): Promise<string> {
  const { code } = await attempt;
  return Object.entries(ERRORS).find(([, error]) => error.code === code)?.[0] ?? "ok";
}

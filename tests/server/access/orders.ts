import { addPlan, orderByTransfer, PLAN, requestFor, SETTINGS } from "#tests/server/support/shop.ts";
import { type Area, of } from "./rules.ts";

export const orders: Area = async ({ owner, administrator, spaceId }) => {
  // The other areas share this server, so only this space is limited.
  const settings = { body: { ...SETTINGS, free: { quotaBytes: null, memberLimit: null } } };
  await administrator.call("setSaleSettings", settings);
  await administrator.call("updateAccount", of({ id: owner.userId }, { quotaBytes: 1 }));
  const plan = await addPlan(administrator);
  const unpaid = async () => ({ body: { orderNo: await orderByTransfer(owner, plan) } });
  const paid = await unpaid();
  await administrator.call("confirmTransfer", paid);
  const inSpace = { query: { spaceId } };

  return {
    getVipInfo: ["viewer", inSpace],
    getSpaceInfo: ["viewer", inSpace],
    listOffers: ["signedIn"],
    listOwnOrders: ["signedIn"],
    listOrders: ["admin", inSpace],
    getOrder: ["admin", { query: paid.body }],
    createOrder: ["admin", { body: requestFor(owner, plan) }],
    payOrder: ["admin", async () => ({ body: { ...(await unpaid()).body, method: "transfer" } })],
    cancelOrder: ["admin", unpaid],
    listManagedOrders: ["administrator"],
    exportManagedOrders: ["administrator"],
    confirmTransfer: ["administrator", unpaid],
    cancelManagedOrder: ["administrator", unpaid],
    refundTransfer: ["administrator", paid],
    listPlans: ["administrator"],
    createPlan: ["administrator", { body: PLAN }],
    updatePlan: ["administrator", of(plan, PLAN)],
    deletePlan: ["administrator", of(plan)],
    getSaleSettings: ["administrator"],
    setSaleSettings: ["administrator", settings],
  };
};

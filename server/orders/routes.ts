import { ApiError, found } from "#server/platform/api-error.ts";
import { fromJson, type Tx } from "#server/platform/database/db.ts";
import type { Domain } from "#server/platform/domain.ts";
import { spaceRoute, userRoute } from "#server/platform/http/route.ts";
import type { Platform } from "#server/platform/platform.ts";
import { readSpace } from "#server/spaces/public.ts";
import { administrationRoutes } from "./administration.ts";
import { createDesk } from "./desk.ts";
import { HeldOrder } from "./held-order.ts";
import { selectOrders, UNPAID } from "./orders.ts";
import { placeOrder } from "./place-order.ts";
import { planRoutes } from "./plans.ts";
import { readShop } from "./shop.ts";

/** A purged space's orders stay, as the record of its money. */
async function cancelUnpaid(tx: Tx, spaceId: string): Promise<void> {
  const unpaid = selectOrders(tx.db).where("spaceId", "=", spaceId).where("status", "in", UNPAID);
  for (const { id } of await unpaid.execute()) {
    const order = await HeldOrder.take(tx, id);
    if (await order.allows("cancel")) await order.cancel();
  }
}

export function ordersDomain(platform: Platform): Domain {
  const { db, transact, config } = platform;
  const desk = createDesk(platform);
  const inBody = ({ body }: { body: { orderNo: string } }) => desk.find(body.orderNo);

  return {
    sweep: desk.expireOverdue,
    letGo: { space: cancelUnpaid },
    streams: [desk.checkout.webhook],
    routes: [
      ...planRoutes(platform),
      ...administrationRoutes(db, desk),
      userRoute("listOwnOrders", ({ user, query }) =>
        desk.list(selectOrders(db).where("buyerId", "=", user.id), query),
      ),
      spaceRoute(
        "listOrders",
        ({ query }) => readSpace(db, query.spaceId),
        ({ query }) => desk.list(selectOrders(db).where("spaceId", "=", query.spaceId), query),
      ),
      spaceRoute(
        "getOrder",
        ({ query }) => desk.find(query.orderNo),
        ({ subject }) => desk.show(subject),
      ),
      spaceRoute(
        "createOrder",
        ({ body }) => readSpace(db, body.spaceId),
        async ({ user, body }) => {
          await desk.expireOverdue();
          return desk.show(await transact((tx) => placeOrder(tx, config, user, body)));
        },
      ),
      spaceRoute("cancelOrder", inBody, ({ user, subject }) =>
        desk.change(subject, (order) => order.cancel({ by: user.name })),
      ),
      spaceRoute("payOrder", inBody, async ({ user, subject, body: { method }, language, http }) => {
        const methods = (await readShop(db, config)).methodsFor(fromJson(subject.purchase));
        if (!methods.includes(method)) throw new ApiError("methodUnavailable");
        if (method === "transfer") {
          const order = await desk.change(subject, (held) => held.chooseMethod(method, { by: user.name }));
          return { order, checkoutUrl: null };
        }
        const checkoutUrl = await desk.checkout.begin(subject, user.name, language, http);
        return { order: await desk.show(found(await desk.find(subject.orderNo))), checkoutUrl };
      }),
    ],
  };
}

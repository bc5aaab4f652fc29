import { sql } from "kysely";
import type { ValidInput } from "#core/contract/endpoints.ts";
import type { OrderStep } from "#core/contract/schemas/orders.ts";
import { searchKeyOf } from "#core/contract/search-key.ts";
import { ApiError, found } from "#server/platform/api-error.ts";
import { type Db, fromJson, type Tx } from "#server/platform/database/db.ts";
import { administratorRoute, type Route, type User } from "#server/platform/http/route.ts";
import { holdSpace } from "#server/spaces/public.ts";
import type { Desk } from "./desk.ts";
import type { HeldOrder } from "./held-order.ts";
import { selectOrders, STRAY } from "./orders.ts";
import { ordersCsv } from "./orders-csv.ts";
import { countSpare } from "./stripe-events.ts";

type Noted = { user: User; body: ValidInput<"confirmTransfer">["body"] };
type Act = (order: HeldOrder, cause: Pick<OrderStep, "by" | "reference">, tx: Tx) => Promise<void>;

function selectManaged(db: Db, { search, show }: ValidInput<"exportManagedOrders">["query"]) {
  const pattern = `%${searchKeyOf(search.trim()).replaceAll(/[!%_]/g, "!$&")}%`;
  const orders = selectOrders(db).where(sql<boolean>`"searchKey" like ${pattern} escape '!'`);
  if (show === "all") return orders;
  if (show !== "toDo") return orders.where("status", "=", show);
  return orders.where((eb) =>
    eb.or([
      // The buyer may have sent the money, and then looked at Stripe's page too.
      eb.and([eb("status", "=", "awaitingPayment"), sql<boolean>`history like ${'%"kind":"transferChosen"%'}`]),
      eb("id", "in", eb.selectFrom("stripeSessions").select("orderId").where("state", "in", STRAY)),
    ]),
  );
}

export function administrationRoutes(db: Db, desk: Desk): Route[] {
  const acting =
    (act: Act) =>
    async ({ user, body: { orderNo, reference } }: Noted) =>
      desk.change(found(await desk.find(orderNo)), (order, tx) =>
        act(order, { by: user.name, reference: reference || undefined }, tx),
      );

  return [
    administratorRoute("listManagedOrders", ({ query }) => desk.list(selectManaged(db, query), query)),
    administratorRoute("exportManagedOrders", async ({ query, language }) =>
      ordersCsv(await desk.all(selectManaged(db, query)), language),
    ),
    administratorRoute(
      "cancelManagedOrder",
      acting((order, cause) => order.cancel(cause)),
    ),
    administratorRoute(
      "confirmTransfer",
      acting(async (order, cause, tx) => {
        const wasOffered = fromJson(order.row.history).some(({ kind }) => kind === "transferChosen");
        if (!wasOffered) throw new ApiError("notATransfer");
        if (!(await holdSpace(tx, order.row.spaceId))) throw new ApiError("orderSpaceGone");
        await order.pay("transfer", cause);
      }),
    ),
    administratorRoute(
      "refundTransfer",
      acting(async (order, cause, tx) => {
        if (order.row.method !== "transfer") throw new ApiError("notATransfer");
        await order.require("refund");
        if (await countSpare(tx, order)) await order.note("strayReturned", cause, { method: "stripe" });
        else await order.refund(cause);
      }),
    ),
  ];
}

import { randomInt, randomUUID } from "node:crypto";
import type { ValidInput } from "#core/contract/endpoints.ts";
import { ORDER_LIMITS, type OrderStep } from "#core/contract/schemas/orders.ts";
import { searchKeyOf } from "#core/contract/search-key.ts";
import { addsTo } from "#core/contract/terms.ts";
import { ApiError, found } from "#server/platform/api-error.ts";
import type { Config } from "#server/platform/config.ts";
import { toJson, type Tx } from "#server/platform/database/db.ts";
import type { User } from "#server/platform/http/route.ts";
import { DAY, timestamp } from "#server/platform/time.ts";
import { freeLimitsOf, holdSpace, readSpace } from "#server/spaces/public.ts";
import { selectOrders, UNPAID } from "./orders.ts";
import { readPlans } from "./plans.ts";
import { readShop } from "./shop.ts";
import { type OrderRow, type Purchase, tables } from "./tables.ts";

type Request = ValidInput<"createOrder">["body"];

/** The day and eight digits by chance: it survives any bank's reference field, and tells nobody how much is sold. */
const orderNumberAt = (time: string) =>
  `${time.slice(2, 10).replaceAll("-", "")}-${String(randomInt(10 ** 8)).padStart(8, "0")}`;

async function purchaseOf({ db }: Tx, config: Config, buyer: User, request: Request): Promise<Purchase> {
  const space = found(await readSpace(db, request.spaceId));
  const plan = (await readPlans(db)).find(({ id, onSale }) => onSale && id === request.planId);
  if (!plan) throw new ApiError("planNotOnSale");
  const price = plan.prices.find(({ currency }) => currency === request.currency);
  if (plan.revision !== request.revision || price?.amount !== request.amount) throw new ApiError("priceChanged");
  const free = await freeLimitsOf(db, space, config.defaultQuotaBytes);
  if (!addsTo(free, plan, space.kind === "group")) throw new ApiError("planAddsNothing");
  return {
    spaceKind: space.kind,
    spaceName: space.kind === "group" ? space.name : buyer.name,
    buyerName: buyer.name,
    buyerEmail: buyer.email,
    billTo: request.billTo,
    planId: plan.id,
    planName: plan.name,
    quotaBytes: plan.quotaBytes,
    memberLimit: plan.memberLimit,
    months: plan.months,
    ...price,
  };
}

export async function placeOrder(tx: Tx, config: Config, buyer: User, request: Request): Promise<OrderRow> {
  const { spaceId } = request;
  await holdSpace(tx, spaceId);
  const [bought, shop] = [await purchaseOf(tx, config, buyer, request), await readShop(tx.db, config)];
  if (shop.methodsFor(bought).length === 0) throw new ApiError("methodUnavailable");

  const purchase = toJson(bought);
  const unpaid = await selectOrders(tx.db).where("spaceId", "=", spaceId).where("status", "in", UNPAID).execute();
  // A second click, or a retry after a lost reply.
  const same = unpaid.find((order) => order.purchase === purchase);
  if (same) return same;
  const limit = ORDER_LIMITS.unpaidPerSpace;
  if (unpaid.length >= limit) throw new ApiError("tooManyUnpaid", { limit });

  const [id, createdAt] = [randomUUID(), timestamp()];
  const words = [bought.buyerName, bought.buyerEmail, bought.spaceName, bought.planName, bought.billTo];
  for (;;) {
    const orderNo = orderNumberAt(createdAt);
    const row = await tables(tx.db)
      .insertInto("orders")
      .values({
        id,
        orderNo,
        status: "created",
        spaceId,
        buyerId: buyer.id,
        purchase,
        searchKey: searchKeyOf([orderNo, orderNo.replace("-", ""), ...words].join(" ")),
        seller: shop.seller,
        method: null,
        history: toJson<OrderStep[]>([{ kind: "created", at: createdAt, by: buyer.name }]),
        createdAt,
        payBy: new Date(Date.parse(createdAt) + ORDER_LIMITS.daysToPay * DAY).toISOString(),
        paidAt: null,
      })
      .onConflict((conflict) => conflict.column("orderNo").doNothing())
      .returningAll()
      .executeTakeFirst();
    if (!row) continue;
    tx.announce({ subject: "order", id, spaceId, projectId: null });
    return row;
  }
}

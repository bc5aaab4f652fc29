import type { SelectQueryBuilder } from "kysely";
import type { Order } from "#core/contract/schemas/orders.ts";
import type { Tx } from "#server/platform/database/db.ts";
import { mapPage, type Paging, selectPage } from "#server/platform/paging.ts";
import type { Platform } from "#server/platform/platform.ts";
import { timestampAgo } from "#server/platform/time.ts";
import { createCheckout } from "./checkout.ts";
import { HeldOrder } from "./held-order.ts";
import { findOrder, orderOf, selectOrders, UNPAID } from "./orders.ts";
import { readShop } from "./shop.ts";
import type { OrderRow } from "./tables.ts";

/** What the buyer's routes and the administrator's both do with orders. */
export function createDesk(platform: Platform) {
  const { db, transact, config } = platform;
  const checkout = createCheckout(platform);

  /** Runs before each reading too, so that no order outstays its day for want of a sweep. */
  async function expireOverdue(): Promise<void> {
    const overdue = selectOrders(db).where("status", "in", UNPAID).where("payBy", "<=", timestampAgo(0));
    for (const { id } of await overdue.execute()) {
      await transact(async (tx) => {
        const order = await HeldOrder.take(tx, id);
        if (await order.allows("expire")) await order.expire();
      });
    }
  }

  const show = async (row: OrderRow): Promise<Order> => orderOf(db, await readShop(db, config), row);

  return {
    checkout,
    expireOverdue,
    show,

    async find(orderNo: string): Promise<OrderRow | undefined> {
      await expireOverdue();
      return findOrder(db, orderNo);
    },

    async list<Tables, From extends keyof Tables>(orders: SelectQueryBuilder<Tables, From, OrderRow>, paging: Paging) {
      await expireOverdue();
      const shop = await readShop(db, config);
      return mapPage(await selectPage(orders, paging), (row) => orderOf(db, shop, row));
    },

    async all(orders: { execute(): Promise<OrderRow[]> }): Promise<Order[]> {
      await expireOverdue();
      const [shop, shown] = [await readShop(db, config), [] as Order[]];
      for (const row of await orders.execute()) shown.push(await orderOf(db, shop, row));
      return shown;
    },

    /** For a change after which the order is no longer to be paid at Stripe. */
    async change({ id }: OrderRow, work: (order: HeldOrder, tx: Tx) => Promise<void>): Promise<Order> {
      const row = await transact(async (tx) => {
        const order = await HeldOrder.take(tx, id);
        await work(order, tx);
        return order.row;
      });
      await checkout.close(id);
      return show(row);
    },
  };
}

export type Desk = ReturnType<typeof createDesk>;

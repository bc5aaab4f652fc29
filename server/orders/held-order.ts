import { type OrderEvent, statusAfter } from "#core/contract/order-lifecycle.ts";
import type { Method, OrderStep } from "#core/contract/schemas/orders.ts";
import { withoutOrder, withTerm } from "#core/contract/terms.ts";
import { ApiError } from "#server/platform/api-error.ts";
import { fromJson, toJson, type Tx } from "#server/platform/database/db.ts";
import { timestamp } from "#server/platform/time.ts";
import { changeTerms } from "#server/spaces/public.ts";
import { sessionsOf } from "./orders.ts";
import { readSaleTexts } from "./shop.ts";
import { type OrderRow, tables } from "./tables.ts";

type Cause = Pick<OrderStep, "by" | "reference">;

/** An order that nobody else can change until the transaction ends. Each change of status asks the order machine. */
export class HeldOrder {
  private constructor(
    private readonly tx: Tx,
    public row: OrderRow,
  ) {}

  /** Reads by an update, which is what makes another server wait. */
  static async take(tx: Tx, id: string): Promise<HeldOrder> {
    const touch = tables(tx.db)
      .updateTable("orders")
      .set("status", (eb) => eb.ref("status"))
      .where("id", "=", id);
    return new HeldOrder(tx, await touch.returningAll().executeTakeFirstOrThrow());
  }

  async allows(event: OrderEvent["type"]): Promise<boolean> {
    return (await this.statusAfter(event)) !== null;
  }

  /** Adds to the history. */
  async note(kind: OrderStep["kind"], cause: Cause = {}, changes: Partial<OrderRow> = {}): Promise<void> {
    const { id, spaceId } = this.row;
    const history = toJson([...fromJson(this.row.history), { kind, at: timestamp(), ...cause }]);
    await tables(this.tx.db)
      .updateTable("orders")
      .set({ ...changes, history })
      .where("id", "=", id)
      .execute();
    this.row = { ...this.row, ...changes, history };
    this.tx.announce({ subject: "order", id, spaceId, projectId: null });
  }

  async chooseMethod(method: Method, cause: Cause): Promise<void> {
    const status = await this.require("chooseMethod");
    const kind = `${method}Chosen` as const;
    if (fromJson(this.row.history).at(-1)?.kind !== kind) await this.note(kind, cause, { status, method });
  }

  async cancel(cause: Cause = {}): Promise<void> {
    await this.note("cancelled", cause, { status: await this.require("cancel") });
  }

  async expire(): Promise<void> {
    await this.note("expired", {}, { status: await this.require("expire") });
  }

  async pay(method: Method, cause: Cause): Promise<void> {
    const [status, { seller }] = [await this.require("pay"), await readSaleTexts(this.tx.db)];
    await this.note("paid", cause, { status, method, seller, paidAt: timestamp() });
    const { planId, planName, quotaBytes, memberLimit, months } = fromJson(this.row.purchase);
    const bought = { orderId: this.row.id, planId, planName, quotaBytes, memberLimit };
    await changeTerms(this.tx, this.row.spaceId, (terms, now) => withTerm(terms, bought, months, now));
  }

  async refund(cause: Cause): Promise<void> {
    await this.note("refunded", cause, { status: await this.require("refund") });
    await changeTerms(this.tx, this.row.spaceId, (terms, now) => withoutOrder(terms, this.row.id, now));
  }

  /** The status that the event leads to. It throws the reason where there is none. */
  async require(event: OrderEvent["type"]) {
    const { status } = this.row;
    const next = await this.statusAfter(event);
    if (next) return next;
    throw new ApiError(statusAfter({ status, isProcessing: false }, event) ? "paymentProcessing" : "orderMovedOn");
  }

  private async statusAfter(event: OrderEvent["type"]) {
    const isProcessing = (await sessionsOf(this.tx.db, this.row.id)).some(({ state }) => state === "processing");
    return statusAfter({ status: this.row.status, isProcessing }, event);
  }
}

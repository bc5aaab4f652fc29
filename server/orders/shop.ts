import type { Money } from "#core/contract/money.ts";
import type { Method } from "#core/contract/schemas/orders.ts";
import type { Config } from "#server/platform/config.ts";
import type { Db, Tx } from "#server/platform/database/db.ts";
import { stripeAmountOf } from "./stripe-amounts.ts";
import { tables } from "./tables.ts";

interface SaleTexts {
  seller: string;
  transferInstructions: string;
}

export async function readSaleTexts(db: Db): Promise<SaleTexts> {
  const row = await tables(db).selectFrom("saleTexts").select(["seller", "transferInstructions"]).executeTakeFirst();
  return row ?? { seller: "", transferInstructions: "" };
}

export async function writeSaleTexts({ db }: Tx, texts: SaleTexts): Promise<void> {
  await tables(db)
    .insertInto("saleTexts")
    .values({ id: 1, ...texts })
    .onConflict((conflict) => conflict.column("id").doUpdateSet(texts))
    .execute();
}

/** Who sells, and how they take money. */
export async function readShop(db: Db, { sale }: Config) {
  const texts = await readSaleTexts(db);
  function methodsFor(price: Money): Method[] {
    const methods: Method[] = [];
    if (sale.stripe && stripeAmountOf(price) !== null) methods.push("stripe");
    if (texts.transferInstructions) methods.push("transfer");
    return methods;
  }
  return { ...texts, methodsFor };
}

export type Shop = Awaited<ReturnType<typeof readShop>>;

import { randomUUID } from "node:crypto";
import { ORDER_LIMITS, type Plan, type SaleSettings, STRIPE_WEBHOOK_PATH } from "#core/contract/schemas/orders.ts";
import { ApiError, found } from "#server/platform/api-error.ts";
import { type Db, fromJson, toJson } from "#server/platform/database/db.ts";
import { administratorRoute, type Route, userRoute } from "#server/platform/http/route.ts";
import type { Platform } from "#server/platform/platform.ts";
import { timestamp } from "#server/platform/time.ts";
import { readFreeLimits, setFreeLimits } from "#server/spaces/public.ts";
import { readSaleTexts, readShop, writeSaleTexts } from "./shop.ts";
import { tables } from "./tables.ts";

/** The smallest first, and then the shortest. */
export async function readPlans(db: Db): Promise<Plan[]> {
  const rows = await tables(db).selectFrom("plans").selectAll().orderBy("createdAt").execute();
  const sizeOf = ({ quotaBytes }: Plan) => quotaBytes ?? Number.MAX_VALUE;
  return rows
    .map(({ id, revision, draft }) => ({ id, revision, ...fromJson(draft) }))
    .toSorted((a, b) => sizeOf(a) - sizeOf(b) || a.months - b.months);
}

export function planRoutes({ db, transact, config }: Platform): Route[] {
  const { stripe } = config.sale;
  const readSettings = async (): Promise<SaleSettings> => ({
    ...(await readSaleTexts(db)),
    free: await readFreeLimits(db),
    defaultQuotaBytes: config.defaultQuotaBytes,
    stripeWebhookUrl: stripe && stripe.publicUrl + config.regionPrefix + STRIPE_WEBHOOK_PATH,
  });

  return [
    userRoute("listOffers", async ({ query: { productCode } }) => {
      const { methodsFor } = await readShop(db, config);
      const plans = (await readPlans(db)).flatMap(({ onSale, prices, ...plan }) =>
        onSale ? { ...plan, prices: prices.map((price) => ({ ...price, methods: methodsFor(price) })) } : [],
      );
      return { productCode, plans };
    }),
    administratorRoute("listPlans", () => readPlans(db)),
    administratorRoute("createPlan", async ({ body }) => {
      if ((await readPlans(db)).length >= ORDER_LIMITS.plans) {
        throw new ApiError("tooManyPlans", { limit: ORDER_LIMITS.plans });
      }
      const made = { id: randomUUID(), revision: 1 };
      await tables(db)
        .insertInto("plans")
        .values({ ...made, draft: toJson(body), createdAt: timestamp() })
        .execute();
      return { ...made, ...body };
    }),
    administratorRoute("updatePlan", async ({ params, body }) => {
      const update = tables(db)
        .updateTable("plans")
        .set((eb) => ({ draft: toJson(body), revision: eb("revision", "+", 1) }))
        .where("id", "=", params.id);
      return { ...found(await update.returning(["id", "revision"]).executeTakeFirst()), ...body };
    }),
    administratorRoute("deletePlan", async ({ params }) => {
      found(await tables(db).deleteFrom("plans").where("id", "=", params.id).returning("id").executeTakeFirst());
      return null;
    }),
    administratorRoute("getSaleSettings", readSettings),
    administratorRoute("setSaleSettings", async ({ body: { free, ...texts } }) => {
      await transact(async (tx) => {
        await setFreeLimits(tx, free);
        await writeSaleTexts(tx, texts);
      });
      return readSettings();
    }),
  ];
}

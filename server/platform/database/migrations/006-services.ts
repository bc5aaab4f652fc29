import type { Db } from "#server/platform/database/db.ts";
import { migrateCrews } from "./006-services/crews.ts";
import { migrateMachines } from "./006-services/machines.ts";
import { migrateOrders } from "./006-services/orders.ts";
import { migrateSensors } from "./006-services/sensors.ts";
import { migrateSignOn } from "./006-services/sign-on.ts";

export async function addServices(db: Db): Promise<void> {
  await migrateCrews(db);
  await migrateOrders(db);
  await migrateSignOn(db);
  await migrateSensors(db);
  await migrateMachines(db);
}

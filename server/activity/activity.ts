import { randomUUID } from "node:crypto";
import type { Tx } from "#server/platform/database/db.ts";
import { timestamp } from "#server/platform/time.ts";
import { type ActivityRow, tables } from "./tables.ts";

export interface Deed extends Pick<ActivityRow, "userId" | "action" | "subject"> {
  /** What happens outside a project is not recorded. */
  projectId: string | null;
  detail?: string;
}

export async function recordActivity({ db }: Tx, { projectId, userId, action, subject, detail = "" }: Deed) {
  if (!projectId) return;
  await tables(db)
    .insertInto("activity")
    .values({ id: randomUUID(), projectId, userId, action, subject, detail, createdAt: timestamp() })
    .execute();
}

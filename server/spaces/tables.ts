import type { Role, Space } from "#core/contract/schemas/accounts.ts";
import type { Limits, Term } from "#core/contract/schemas/orders.ts";
import type { Db } from "#server/platform/database/db.ts";

type Tables = {
  spaces: {
    id: string;
    kind: Space["kind"];
    name: string;
    plan: string | null;
    /** Null: the installation's default. */
    quotaBytes: number | null;
    /** These two are the sums of the space's usage entries. */
    usedBytes: number;
    reservedBytes: number;
    createdAt: string;
    /** A deleted group waits to be restored or purged. */
    deletedAt: string | null;
  };
  members: { spaceId: string; userId: string; role: Role; createdAt: string };
  /** `subjectId` is an upload while reserved, and a file version once used. */
  usageEntries: { subjectId: string; spaceId: string; state: "reserved" | "used"; bytes: number; createdAt: string };
  /** Those of one space never overlap. */
  spaceTerms: Term & { spaceId: string };
  /** At most one row. */
  freeLimits: Limits & { id: 1 };
};

export const tables = (db: Db) => db.withTables<Tables>();

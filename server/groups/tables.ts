import type { GrantedRole } from "#core/contract/schemas/groups.ts";
import type { Db } from "#server/platform/database/db.ts";

export interface InvitationRow {
  id: string;
  spaceId: string;
  /** As `plainCode` gives it. */
  code: string;
  role: GrantedRole;
  uses: number;
  expiresAt: string | null;
  createdBy: string;
  createdAt: string;
}

type Tables = {
  invitations: InvitationRow;
  /** Invitations made before `barredAt` no longer let this user in. */
  invitationBars: { spaceId: string; userId: string; barredAt: string };
};

export const tables = (db: Db) => db.withTables<Tables>();

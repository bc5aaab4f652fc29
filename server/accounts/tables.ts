import type { Language } from "#core/contract/languages.ts";
import type { Db } from "#server/platform/database/db.ts";

type Dated = { id: string; createdAt: string; updatedAt: string };

/** The first four are better-auth's. We write them too, where a change must be one transaction. */
type Tables = {
  user: Dated & {
    name: string;
    /** In lower case. */
    email: string;
    emailVerified: boolean;
    /** For e-mail. Null until the user has chosen one. */
    language: Language | null;
    disabledAt: string | null;
  };
  account: Dated & {
    userId: string;
    accountId: string;
    providerId: "credential";
    /** Null for a user who signs on through a provider alone. */
    password: string | null;
  };
  session: Dated & {
    userId: string;
    token: string;
    expiresAt: string;
    ipAddress: string | null;
    userAgent: string | null;
  };
  verification: { expiresAt: string };
  administrators: { userId: string };
  apiTokens: {
    id: string;
    userId: string;
    name: string;
    secretHash: string;
    createdAt: string;
    expiresAt: string | null;
    lastUsedAt: string | null;
  };
  outsideIdentities: {
    id: string;
    issuer: string;
    subject: string;
    userId: string;
    providerName: string;
    email: string | null;
    createdAt: string;
  };
  passwordResets: { secretHash: string; userId: string; expiresAt: string };
};

export const tables = (db: Db) => db.withTables<Tables>();

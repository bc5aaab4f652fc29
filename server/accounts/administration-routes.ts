import { ApiError } from "#server/platform/api-error.ts";
import { administratorRoute, type Route } from "#server/platform/http/route.ts";
import type { Platform } from "#server/platform/platform.ts";
import { DAY } from "#server/platform/time.ts";
import { listAccounts, readAccount, updateAccount } from "./administration.ts";
import { type Auth, requireSession } from "./auth.ts";
import { issueResetLink, voidResetLinks } from "./passwords.ts";
import { newSecret } from "./secrets.ts";
import { createUser } from "./users.ts";

/** Long enough to be passed on by hand over a weekend. */
const LINK_LIFETIME = 3 * DAY;

export function administrationRoutes({ db, config, events, transact }: Platform, auth: Auth): Route[] {
  const { defaultQuotaBytes } = config;
  /** A new link voids the earlier ones, which is how one that went astray is taken back. */
  const linkFor = (userId: string) =>
    transact(async (tx) => {
      if ((await readAccount(tx.db, userId, defaultQuotaBytes)).disabled) throw new ApiError("accountDisabled");
      await voidResetLinks(tx.db, userId);
      return issueResetLink(tx.db, userId, config.publicUrl, LINK_LIFETIME, config.regionKey);
    });

  return [
    administratorRoute("listAccounts", ({ query }) => listAccounts(db, query, defaultQuotaBytes)),
    administratorRoute("createAccount", async ({ http, body }) => {
      await requireSession(auth, http);
      const id = await createUser(auth, transact, { ...body, password: newSecret(), administrator: false });
      return { account: await readAccount(db, id, defaultQuotaBytes), link: await linkFor(id) };
    }),
    administratorRoute("updateAccount", async ({ http, params, body }) => {
      await requireSession(auth, http);
      return transact((tx) => updateAccount(tx, events, params.id, body, defaultQuotaBytes));
    }),
    administratorRoute("createResetLink", async ({ http, params }) => {
      await requireSession(auth, http);
      return linkFor(params.id);
    }),
  ];
}

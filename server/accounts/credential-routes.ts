import { found } from "#server/platform/api-error.ts";
import { type Route, userRoute } from "#server/platform/http/route.ts";
import { mapPage, selectPage } from "#server/platform/paging.ts";
import type { Platform } from "#server/platform/platform.ts";
import { DAY } from "#server/platform/time.ts";
import { apiTokensOf, createApiToken } from "./api-tokens.ts";
import { type Auth, requireSession } from "./auth.ts";
import { endSessions } from "./passwords.ts";
import { tables } from "./tables.ts";

/** The caller's own sessions and API tokens. */
export function credentialRoutes({ db }: Platform, auth: Auth): Route[] {
  async function removeOwn(table: "session" | "apiTokens", userId: string, id: string): Promise<null> {
    const removal = tables(db).deleteFrom(table).where("userId", "=", userId).where("id", "=", id);
    found(await removal.returning("id").executeTakeFirst());
    return null;
  }

  return [
    userRoute("signOut", async ({ http, user }) => removeOwn("session", user.id, await requireSession(auth, http))),
    userRoute("listSessions", async ({ http, user, query }) => {
      const currentId = await requireSession(auth, http);
      const sessions = tables(db)
        .selectFrom("session")
        .select(["id", "ipAddress", "userAgent", "createdAt", "updatedAt as lastUsedAt"])
        .where("userId", "=", user.id)
        .where("expiresAt", ">", new Date().toISOString())
        .orderBy("createdAt", "desc");
      return mapPage(await selectPage(sessions, query), (each) => ({ ...each, current: each.id === currentId }));
    }),
    userRoute("endSession", async ({ http, user, params }) => {
      await requireSession(auth, http);
      return removeOwn("session", user.id, params.id);
    }),
    userRoute("endOtherSessions", async ({ http, user }) => {
      await endSessions(db, user.id, await requireSession(auth, http));
      return null;
    }),
    userRoute("listApiTokens", async ({ http, user, query }) => {
      await requireSession(auth, http);
      return selectPage(apiTokensOf(db, user.id), query);
    }),
    userRoute("createApiToken", async ({ http, user, body: { name, expiresInDays } }) => {
      await requireSession(auth, http);
      const expiresAt = expiresInDays === null ? null : new Date(Date.now() + expiresInDays * DAY).toISOString();
      return createApiToken(db, user.id, name, expiresAt);
    }),
    userRoute("revokeApiToken", async ({ http, user, params }) => {
      await requireSession(auth, http);
      return removeOwn("apiTokens", user.id, params.id);
    }),
  ];
}

import type { Domain } from "#server/platform/domain.ts";
import { publicRoute, userRoute } from "#server/platform/http/route.ts";
import type { Platform } from "#server/platform/platform.ts";
import { timestamp } from "#server/platform/time.ts";
import { type Auth, requireSession } from "./auth.ts";
import type { Setup } from "./first-administrator.ts";
import { createSignOn } from "./sign-on.ts";
import { tables } from "./tables.ts";

export function accountsDomain({ db, config }: Platform, auth: Auth, setup: Setup): Domain {
  const signOn = createSignOn(auth, config.publicUrl);
  return {
    routes: [
      publicRoute("getClientEnvironment", () => config.client),
      publicRoute("getSetupState", async () => ({ pending: await setup.isPending() })),
      publicRoute("createAdministrator", async ({ http, body: { setupToken, redirect, ...user } }) => {
        // Checked first, so that a bad address does not use up the link.
        signOn.ownAddress(http, redirect);
        await setup.complete(setupToken, user);
        return signOn.signIn(http, { ...user, redirect });
      }),
      publicRoute("signIn", ({ http, body }) => signOn.signIn(http, body)),
      publicRoute("exchangeCode", ({ http, body }) => signOn.exchange(http, body.code)),
      userRoute("signOut", async ({ http }) => {
        const id = await requireSession(auth, http);
        await tables(db).deleteFrom("session").where("id", "=", id).execute();
        return null;
      }),
      userRoute("getCustomer", ({ user }) => user),
    ],
    async sweep() {
      for (const table of ["session", "verification"] as const) {
        await tables(db).deleteFrom(table).where("expiresAt", "<", timestamp()).execute();
      }
    },
  };
}

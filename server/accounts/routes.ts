import { ApiError } from "#server/platform/api-error.ts";
import { Attempts, callerOf } from "#server/platform/attempts.ts";
import { readSetting, writeSetting } from "#server/platform/database/settings.ts";
import type { Domain } from "#server/platform/domain.ts";
import { administratorRoute, publicRoute } from "#server/platform/http/route.ts";
import type { Platform } from "#server/platform/platform.ts";
import { timestamp } from "#server/platform/time.ts";
import { administrationRoutes } from "./administration-routes.ts";
import { type Auth, requireSession } from "./auth.ts";
import { credentialRoutes } from "./credential-routes.ts";
import type { Setup } from "./first-administrator.ts";
import { createPasswordCheck } from "./password-check.ts";
import { profileRoutes } from "./profile-routes.ts";
import { providerRoutes } from "./provider-routes.ts";
import { resetRoutes } from "./reset-routes.ts";
import { createSignOn } from "./sign-on.ts";
import { tables } from "./tables.ts";
import { createUser } from "./users.ts";

export function accountsDomain(platform: Platform, auth: Auth, setup: Setup): Domain {
  const { db, config, transact } = platform;
  const signOn = createSignOn(platform, auth);
  const checkPassword = createPasswordCheck(db, auth);
  const signUps = new Attempts();
  const isSignUpOpen = async () => (await readSetting(db, "signUp")) === "open";
  return {
    routes: [
      publicRoute("getSetupState", async () => ({ pending: await setup.isPending() })),
      publicRoute("createAdministrator", async ({ http, language, body: { setupToken, redirect, ...user } }) => {
        // Checked first, so that a bad address does not use up the link.
        signOn.ownAddress(http, redirect);
        await setup.complete(setupToken, { ...user, language });
        return signOn.signIn(http, { ...user, redirect });
      }),
      publicRoute("getSignInOptions", async () => ({
        signUp: await isSignUpOpen(),
        resetByMail: config.smtp !== null,
      })),
      administratorRoute("setSignInOptions", async ({ http, body }) => {
        await requireSession(auth, http);
        await writeSetting(db, "signUp", body.signUp ? "open" : "closed");
        return null;
      }),
      publicRoute("signUp", async ({ http, language, body: { redirect, ...user } }) => {
        if (!(await isSignUpOpen())) throw new ApiError("signUpClosed");
        signOn.ownAddress(http, redirect);
        signUps.begin(callerOf(http, config));
        await createUser(auth, transact, { ...user, language, administrator: false });
        return signOn.signIn(http, { ...user, redirect });
      }),
      publicRoute("signIn", ({ http, body }) => signOn.signIn(http, body)),
      publicRoute("exchangeCode", ({ http, body }) => signOn.exchange(http, body.code)),
      ...resetRoutes(platform, auth, signOn),
      ...profileRoutes(platform, auth, checkPassword),
      ...providerRoutes(platform, auth, signOn, checkPassword),
      ...credentialRoutes(platform, auth),
      ...administrationRoutes(platform, auth),
    ],
    async sweep() {
      for (const table of ["session", "verification", "passwordResets"] as const) {
        await tables(db).deleteFrom(table).where("expiresAt", "<", timestamp()).execute();
      }
    },
  };
}

import { PROVIDER_RETURN_PAGE } from "#core/contract/brands.ts";
import type { Language } from "#core/contract/languages.ts";
import { ApiError, found } from "#server/platform/api-error.ts";
import { Attempts, callerOf } from "#server/platform/attempts.ts";
import { brandOf } from "#server/platform/brand-of.ts";
import { type Http, publicRoute, type Route, userRoute } from "#server/platform/http/route.ts";
import type { Platform } from "#server/platform/platform.ts";
import { MINUTE } from "#server/platform/time.ts";
import { type Auth, requireSession } from "./auth.ts";
import { browserBound } from "./browser-bound.ts";
import { accountFor, connect, identitiesOf } from "./identities.ts";
import type { Challenge } from "./openid.ts";
import type { PasswordCheck } from "./password-check.ts";
import { passwordHashOf } from "./passwords.ts";
import type { SignOn } from "./sign-on.ts";
import { tables } from "./tables.ts";

/** Time for a second factor, or a forgotten password, at the provider. */
const VISIT_LIFETIME = 15 * MINUTE;
const UNFINISHED_VISITS_PER_CALLER = 100;

/** On first use, so that a server with no provider never loads it. */
const openid = () => import("./openid.ts");

interface Wish {
  brand?: string;
  redirect: string;
  askAgain: boolean;
  /** The session whose account the identity is to open. */
  sessionId?: string;
}

/** Sign-on through a brand's OpenID Connect provider. */
export function providerRoutes(
  { db, config, transact }: Platform,
  auth: Auth,
  signOn: SignOn,
  checkPassword: PasswordCheck,
): Route[] {
  const visits = browserBound<Wish & { challenge: Challenge }>(auth, "sso_provider", VISIT_LIFETIME);
  const attempts = new Attempts(UNFINISHED_VISITS_PER_CALLER);

  async function begin(http: Http, language: Language, wish: Wish) {
    // The browser must come back to the origin that holds its cookie.
    const { origin } = signOn.ownAddress(http, http.req.header("Origin") ?? "/");
    signOn.ownAddress(http, wish.redirect);
    const { code, provider } = brandOf(config, http, { code: wish.brand });
    if (!provider) throw new ApiError("noProvider");
    attempts.begin(callerOf(http, config));
    const request = { returnAddress: origin + PROVIDER_RETURN_PAGE, language, askAgain: wish.askAgain };
    const { location, challenge } = await (await openid()).challengeAt(provider, request);
    await visits.file(http, challenge.state, { ...wish, brand: code, challenge });
    return { location };
  }

  return [
    publicRoute("getSignOnProvider", ({ http, query }) => {
      const { provider } = brandOf(config, http, { code: query.brand });
      return provider && { name: provider.name, automatic: provider.automatic };
    }),
    publicRoute("beginProviderSignOn", ({ http, language, body }) => begin(http, language, body)),
    userRoute("connectIdentity", async ({ http, language, user, body: { brand, redirect, currentPassword } }) => {
      const sessionId = await requireSession(auth, http);
      await checkPassword(user.id, currentPassword);
      // Asked again, or whoever last used the provider in this browser would be given the account.
      return begin(http, language, { brand, redirect, askAgain: true, sessionId });
    }),
    publicRoute("finishProviderSignOn", async ({ http, language, body }) => {
      const query = new URLSearchParams(body.query);
      const visit = await visits.take(http, query.get("state") ?? "");
      if (!visit) throw new ApiError("providerReturnInvalid");
      const { brand, challenge, redirect, sessionId } = visit;
      const provider = config.brands.find(({ code }) => code === brand)?.provider;
      if (!provider) throw new ApiError("noProvider");
      const identity = await (await openid()).identityFrom(provider, challenge, query);
      attempts.refund(callerOf(http, config));

      if (!sessionId)
        return signOn.admit(http, await transact((tx) => accountFor(tx, provider, identity, language)), redirect);
      await transact(async (tx) => {
        const asking = tables(tx.db).selectFrom("session").select("userId").where("id", "=", sessionId);
        const session = await asking.executeTakeFirst();
        if (!session) throw new ApiError("providerReturnInvalid");
        await connect(tx, provider, identity, session.userId);
      });
      return { location: redirect };
    }),
    userRoute("getSignOnMethods", async ({ http, user }) => {
      await requireSession(auth, http);
      return { hasPassword: (await passwordHashOf(db, user.id)) !== null, identities: await identitiesOf(db, user.id) };
    }),
    userRoute("disconnectIdentity", async ({ http, user, params }) => {
      await requireSession(auth, http);
      return transact(async (tx) => {
        const own = tables(tx.db).deleteFrom("outsideIdentities").where("userId", "=", user.id);
        found(await own.where("id", "=", params.id).returning("id").executeTakeFirst());
        // It would leave no way in.
        if (!(await passwordHashOf(tx.db, user.id))) throw new ApiError("noPassword");
        return null;
      });
    }),
  ];
}

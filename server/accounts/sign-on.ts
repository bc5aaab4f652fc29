import { isAPIError } from "better-auth/api";
import { getCookie, setCookie } from "hono/cookie";
import { ApiError } from "#server/platform/api-error.ts";
import { Attempts, callerOf } from "#server/platform/attempts.ts";
import type { Http } from "#server/platform/http/route.ts";
import type { Platform } from "#server/platform/platform.ts";
import { MINUTE } from "#server/platform/time.ts";
import type { Auth } from "./auth.ts";
import { enabledUser } from "./directory.ts";
import { hashOf, newSecret } from "./secrets.ts";
import { tables } from "./tables.ts";

const CODE_LIFETIME = 2 * MINUTE;
const BROWSER_COOKIE = "sso_browser";
const WRONG_PASSWORDS_PER_CALLER = 100;
const USER_AGENT_LENGTH = 400;

/** A code is filed under itself and its browser's cookie together, so either alone finds nothing. */
const identifierOf = (code: string, browser: string) => `sign-on:${hashOf(JSON.stringify([code, browser]))}`;

export function createSignOn({ db, config }: Platform, auth: Auth) {
  const { publicUrl } = config;
  const [byAccount, byCaller] = [new Attempts(), new Attempts(WRONG_PASSWORDS_PER_CALLER)];
  const attemptOf = (http: Http, email: string) => `${email.toLowerCase()} ${callerOf(http, config)}`;

  /** Refuses an address that is not ours: `PUBLIC_URL`, or the host at which this browser reached us. */
  function ownAddress(http: Http, redirect: string): URL {
    const here = new URL("/", http.req.url);
    const url = URL.parse(redirect, publicUrl ?? here.href);
    const isOurs = url && /^https?:$/.test(url.protocol) && (url.origin === publicUrl || url.host === here.host);
    if (!isOurs || url.pathname.startsWith("//")) throw new ApiError("foreignRedirect");
    return url;
  }

  async function openSession(http: Http, email: string, password: string) {
    const ipAddress = callerOf(http, config);
    const attempt = attemptOf(http, email);
    byAccount.begin(attempt);
    byCaller.begin(ipAddress);
    const { token, user } = await auth.api.signInEmail({ body: { email, password } }).catch((error: unknown) => {
      throw isAPIError(error) && error.statusCode < 500 ? new ApiError("wrongCredentials") : error;
    });
    byAccount.forget(attempt);
    byCaller.refund(ipAddress);

    if (!(await enabledUser(db, user.id))) {
      await tables(db).deleteFrom("session").where("token", "=", token).execute();
      throw new ApiError("accountDisabled");
    }
    const userAgent = http.req.header("User-Agent")?.slice(0, USER_AGENT_LENGTH) ?? null;
    await tables(db).updateTable("session").set({ ipAddress, userAgent }).where("token", "=", token).execute();
    return { token, userId: user.id };
  }

  return {
    ownAddress,
    pardon: (http: Http, email: string) => byAccount.forget(attemptOf(http, email)),

    async signIn(http: Http, { email, password, redirect }: Record<"email" | "password" | "redirect", string>) {
      const url = ownAddress(http, redirect);
      const credential = await openSession(http, email, password);
      // Two tabs that sign in together share the cookie.
      const [code, browser] = [newSecret(), getCookie(http, BROWSER_COOKIE) || newSecret()];
      const { internalAdapter } = await auth.$context;
      await internalAdapter.createVerificationValue({
        identifier: identifierOf(code, browser),
        value: JSON.stringify(credential),
        expiresAt: new Date(Date.now() + CODE_LIFETIME),
      });
      const secure = http.req.header("Origin")?.startsWith("https:");
      setCookie(http, BROWSER_COOKIE, browser, {
        httpOnly: true,
        sameSite: "Lax",
        secure,
        maxAge: CODE_LIFETIME / 1000,
      });

      url.searchParams.set("sso_code", code);
      // A path stays a path: behind a proxy, the browser knows our scheme and host better than we do.
      return { location: URL.canParse(redirect) ? url.href : url.pathname + url.search + url.hash };
    },

    async exchange(http: Http, code: string): Promise<{ token: string; userId: string }> {
      const { internalAdapter } = await auth.$context;
      const identifier = identifierOf(code, getCookie(http, BROWSER_COOKIE) ?? "");
      const filed = await internalAdapter.consumeVerificationValue(identifier);
      if (!filed || filed.expiresAt.getTime() < Date.now()) throw new ApiError("signOnCodeInvalid");
      return JSON.parse(filed.value);
    },
  };
}

export type SignOn = ReturnType<typeof createSignOn>;

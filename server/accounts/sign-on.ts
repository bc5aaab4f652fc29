import { createHash, randomBytes } from "node:crypto";
import { isAPIError } from "better-auth/api";
import { getCookie, setCookie } from "hono/cookie";
import { ApiError } from "#server/platform/api-error.ts";
import { Attempts } from "#server/platform/attempts.ts";
import type { Http } from "#server/platform/http/route.ts";
import { MINUTE } from "#server/platform/time.ts";
import type { Auth } from "./auth.ts";

const CODE_LIFETIME = 2 * MINUTE;
const BROWSER_COOKIE = "sso_browser";

const randomText = () => randomBytes(24).toString("base64url");

/** A code is filed under itself and its browser's cookie together, so either alone finds nothing. */
const identifierOf = (code: string, browser: string) =>
  `sign-on:${createHash("sha256")
    .update(JSON.stringify([code, browser]))
    .digest("base64url")}`;

export function createSignOn(auth: Auth, publicUrl: string | null) {
  const attempts = new Attempts();

  /** Refuses an address that is not ours: `PUBLIC_URL`, or the host at which this browser reached us. */
  function ownAddress(http: Http, redirect: string): URL {
    const here = new URL("/", http.req.url);
    const url = URL.parse(redirect, publicUrl ?? here.href);
    const isOurs = url && /^https?:$/.test(url.protocol) && (url.origin === publicUrl || url.host === here.host);
    if (!isOurs || url.pathname.startsWith("//")) throw new ApiError("foreignRedirect");
    return url;
  }

  async function openSession(http: Http, email: string, password: string) {
    const attempt = `${email.toLowerCase()} ${http.env.incoming.socket.remoteAddress}`;
    attempts.begin(attempt);
    const { token, user } = await auth.api.signInEmail({ body: { email, password } }).catch((error: unknown) => {
      throw isAPIError(error) && error.statusCode < 500 ? new ApiError("wrongCredentials") : error;
    });
    attempts.forget(attempt);
    return { token, userId: user.id };
  }

  return {
    ownAddress,

    async signIn(http: Http, { email, password, redirect }: Record<"email" | "password" | "redirect", string>) {
      const url = ownAddress(http, redirect);
      const credential = await openSession(http, email, password);
      // Two tabs that sign in together share the cookie.
      const [code, browser] = [randomText(), getCookie(http, BROWSER_COOKIE) || randomText()];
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

import { getCookie, setCookie } from "hono/cookie";
import type { Http } from "#server/platform/http/route.ts";
import type { Auth } from "./auth.ts";
import { hashOf, newSecret } from "./secrets.ts";

/** Under HTTPS, the `__Host-` prefix keeps a neighbouring host from setting the cookie. */
const prefixOf = (http: Http) => (http.req.header("Origin")?.startsWith("https:") ? "host" : undefined);

/** Values that can be taken once, and only by the browser that they were filed for. `lifetime` is in milliseconds. */
export function browserBound<Value>(auth: Auth, cookie: string, lifetime: number) {
  /** A value is filed under its key and its browser's cookie together, so either alone finds nothing. */
  const identifierOf = (key: string, browser: string) => `${cookie}:${hashOf(JSON.stringify([key, browser]))}`;

  return {
    async file(http: Http, key: string, value: Value): Promise<void> {
      // Two tabs that sign in together share the cookie.
      const browser = getCookie(http, cookie, prefixOf(http)) || newSecret();
      const { internalAdapter } = await auth.$context;
      await internalAdapter.createVerificationValue({
        identifier: identifierOf(key, browser),
        value: JSON.stringify(value),
        expiresAt: new Date(Date.now() + lifetime),
      });
      setCookie(http, cookie, browser, {
        httpOnly: true,
        sameSite: "Lax",
        prefix: prefixOf(http),
        maxAge: lifetime / 1000,
      });
    },

    async take(http: Http, key: string): Promise<Value | null> {
      const { internalAdapter } = await auth.$context;
      const browser = getCookie(http, cookie, prefixOf(http)) ?? "";
      const filed = await internalAdapter.consumeVerificationValue(identifierOf(key, browser));
      return filed && filed.expiresAt.getTime() >= Date.now() ? JSON.parse(filed.value) : null;
    },
  };
}

import { isAPIError } from "better-auth/api";
import { RATE_LIMITS } from "#core/contract/limits.ts";
import { ApiError } from "#server/platform/api-error.ts";
import { Attempts, callerOf } from "#server/platform/attempts.ts";
import type { Http } from "#server/platform/http/route.ts";
import { tokenOf } from "#server/platform/http/token.ts";
import type { Platform } from "#server/platform/platform.ts";
import { MINUTE } from "#server/platform/time.ts";
import type { Auth } from "./auth.ts";
import { browserBound } from "./browser-bound.ts";
import { enabledUser } from "./directory.ts";
import { newSecret } from "./secrets.ts";
import { tables } from "./tables.ts";

const CODE_LIFETIME = 2 * MINUTE;
const USER_AGENT_LENGTH = 400;

interface Credential {
  token: string;
  userId: string;
}

export function createSignOn({ db, config }: Platform, auth: Auth) {
  const { publicUrl } = config;
  const codes = browserBound<Credential & { isSpent?: true }>(auth, "sso_browser", CODE_LIFETIME);
  const [byAccount, byCaller] = [new Attempts(), new Attempts(RATE_LIMITS.wrongPasswordsPerCaller)];
  const attemptOf = (http: Http, email: string) => `${email.toLowerCase()} ${callerOf(http, config)}`;

  const endSession = ({ token, userId }: Credential) =>
    tables(db).deleteFrom("session").where("token", "=", token).where("userId", "=", userId).execute();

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

    return { token, userId: user.id };
  }

  /** Ends every kind of sign-in: a new session, behind a one-time code that only this browser can exchange. */
  async function handOver(http: Http, credential: Credential, redirect: string) {
    const { token, userId } = credential;
    if (!(await enabledUser(db, userId))) {
      await endSession(credential);
      throw new ApiError("accountDisabled");
    }
    const [ipAddress, userAgent] = [
      callerOf(http, config),
      http.req.header("User-Agent")?.slice(0, USER_AGENT_LENGTH) ?? null,
    ];
    await tables(db).updateTable("session").set({ ipAddress, userAgent }).where("token", "=", token).execute();

    const [url, code] = [ownAddress(http, redirect), newSecret()];
    await codes.file(http, code, credential);
    url.searchParams.set("sso_code", code);
    // A path stays a path: behind a proxy, the browser knows our scheme and host better than we do.
    return { location: URL.canParse(redirect) ? url.href : url.pathname + url.search + url.hash };
  }

  return {
    ownAddress,
    pardon: (http: Http, email: string) => byAccount.forget(attemptOf(http, email)),

    async signIn(http: Http, { email, password, redirect }: Record<"email" | "password" | "redirect", string>) {
      ownAddress(http, redirect);
      return handOver(http, await openSession(http, email, password), redirect);
    },

    /** For a user whom a provider has vouched for. */
    async admit(http: Http, userId: string, redirect: string) {
      const { token } = await (await auth.$context).internalAdapter.createSession(userId);
      return handOver(http, { token, userId }, redirect);
    },

    async exchange(http: Http, code: string): Promise<Credential> {
      const credential = await codes.take(http, code);
      // A code that comes twice has been copied, and either of the two may be the thief.
      if (credential?.isSpent) await endSession(credential);
      if (!credential || credential.isSpent) throw new ApiError("signOnCodeInvalid");
      await codes.file(http, code, { ...credential, isSpent: true });
      // The new session takes the place of the one that this browser had.
      const earlier = tokenOf(http);
      if (earlier) await endSession({ token: earlier, userId: credential.userId });
      return credential;
    },
  };
}

export type SignOn = ReturnType<typeof createSignOn>;

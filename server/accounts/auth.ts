import { randomUUID } from "node:crypto";
import { betterAuth } from "better-auth";
import { bearer } from "better-auth/plugins/bearer";
import { LIMITS } from "#core/contract/limits.ts";
import { ApiError } from "#server/platform/api-error.ts";
import type { Db } from "#server/platform/database/db.ts";
import type { Http, User } from "#server/platform/http/route.ts";
import { tokenOf } from "#server/platform/http/token.ts";
import type { Platform } from "#server/platform/platform.ts";
import { DAY, MINUTE } from "#server/platform/time.ts";
import { isApiToken, presentApiToken } from "./api-tokens.ts";
import { enabledUser } from "./directory.ts";

const SESSION_LIFETIME = 30 * DAY;
/** How closely a session's last use is known. */
const SESSION_RENEWAL = 10 * MINUTE;

/** None of its routes is served. Never call it inside a transaction: it would wait for the same connection. */
export function createAuth({ db, secret }: Platform) {
  return betterAuth({
    // On PostgreSQL too, whose values our driver makes the same.
    database: { db, type: "sqlite" },
    secret,
    // Required, though we make no link with it.
    baseURL: "http://localhost",
    emailAndPassword: {
      enabled: true,
      autoSignIn: false,
      minPasswordLength: LIMITS.passwordMinLength,
      maxPasswordLength: LIMITS.passwordMaxLength,
    },
    session: { expiresIn: SESSION_LIFETIME / 1000, updateAge: SESSION_RENEWAL / 1000 },
    advanced: { database: { generateId: () => randomUUID() } },
    plugins: [bearer()],
    logger: { disabled: true },
    telemetry: { enabled: false },
  });
}

export type Auth = ReturnType<typeof createAuth>;

/** The token and nothing else, since better-auth would also accept a cookie. */
const findSession = (auth: Auth, token: string) =>
  auth.api.getSession({ headers: new Headers({ Authorization: `Bearer ${token}` }) });

export async function identify(db: Db, auth: Auth, http: Http): Promise<User> {
  const token = tokenOf(http);
  const userId = isApiToken(token) ? await presentApiToken(db, token) : (await findSession(auth, token))?.user.id;
  const user = userId && (await enabledUser(db, userId));
  if (!user) throw new ApiError("notSignedIn");
  return { id: user.id, name: user.name, email: user.email, administrator: user.administratorId !== null };
}

/** The id of the caller's session. An API token is refused, so that one that leaks cannot be turned into more. */
export async function requireSession(auth: Auth, http: Http): Promise<string> {
  const token = tokenOf(http);
  if (isApiToken(token)) throw new ApiError("sessionNeeded");
  const signedIn = await findSession(auth, token);
  if (!signedIn) throw new ApiError("notSignedIn");
  return signedIn.session.id;
}

import { randomUUID } from "node:crypto";
import { betterAuth } from "better-auth";
import { bearer } from "better-auth/plugins/bearer";
import { LIMITS } from "#core/contract/limits.ts";
import { ApiError } from "#server/platform/api-error.ts";
import type { Http, User } from "#server/platform/http/route.ts";
import type { Platform } from "#server/platform/platform.ts";
import { DAY } from "#server/platform/time.ts";

const SESSION_LIFETIME = 30 * DAY;

/** None of its routes is served. Never call it inside a transaction: it would wait for the same connection. */
export function createAuth({ db, secret }: Platform) {
  return betterAuth({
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
    session: { expiresIn: SESSION_LIFETIME / 1000 },
    advanced: { database: { generateId: () => randomUUID() } },
    plugins: [bearer()],
    logger: { disabled: true },
    telemetry: { enabled: false },
  });
}

export type Auth = ReturnType<typeof createAuth>;

/** The token and nothing else, since better-auth would also accept a cookie. The client sends it with no scheme. */
export function credentialOf(http: Http): Headers {
  const token = (http.req.header("Authorization") ?? "").replace(/^Bearer\s+/i, "");
  return new Headers({ Authorization: `Bearer ${token}` });
}

export async function identify(auth: Auth, http: Http): Promise<User> {
  const session = await auth.api.getSession({ headers: credentialOf(http) });
  if (!session) throw new ApiError("notSignedIn");
  const { id, name, email } = session.user;
  return { id, name, email };
}

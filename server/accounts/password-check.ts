import { ApiError } from "#server/platform/api-error.ts";
import { Attempts } from "#server/platform/attempts.ts";
import type { Db } from "#server/platform/database/db.ts";
import type { Auth } from "./auth.ts";
import { passwordHashOf } from "./passwords.ts";

/** Asks a signed-in user for their password again. One count of wrong ones serves every route that does. */
export function createPasswordCheck(db: Db, auth: Auth) {
  const attempts = new Attempts();
  return async (userId: string, password: string): Promise<void> => {
    const hash = await passwordHashOf(db, userId);
    if (!hash) throw new ApiError("noPassword");
    attempts.begin(userId);
    if (!(await (await auth.$context).password.verify({ hash, password }))) throw new ApiError("wrongPassword");
    attempts.forget(userId);
  };
}

export type PasswordCheck = ReturnType<typeof createPasswordCheck>;

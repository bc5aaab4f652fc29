import { createHash, createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import { ApiError } from "#server/platform/api-error.ts";
import type { Platform } from "#server/platform/platform.ts";
import type { Auth } from "./auth.ts";
import { hasAdministrator } from "./directory.ts";
import { createUser, type NewUser } from "./users.ts";

const digest = (text: string) => createHash("sha256").update(text).digest();

/** The token is never stored, so each start prints a new link and voids the last. Servers behind one address share theirs. */
export async function openSetup({ db, transact, config, secret }: Platform, auth: Auth) {
  const isPending = async () => !(await hasAdministrator(db));
  const bytes = config.shared ? createHmac("sha256", secret).update("setup").digest() : randomBytes(24);
  const token = (await isPending()) ? bytes.toString("base64url", 0, 24) : null;
  let claimed = false;

  async function complete(offered: string, user: Omit<NewUser, "administrator">): Promise<void> {
    if (token === null || claimed || !timingSafeEqual(digest(offered), digest(token))) {
      throw new ApiError("setupLinkInvalid");
    }
    claimed = true;
    try {
      if (!(await isPending())) throw new ApiError("setupLinkInvalid");
      // With no administrator yet, a user can only be what an interrupted setup left behind.
      const { internalAdapter } = await auth.$context;
      const leftOver = await internalAdapter.findUserByEmail(user.email);
      if (leftOver) await internalAdapter.deleteUser(leftOver.user.id);
      await createUser(auth, transact, { ...user, administrator: true });
    } catch (error) {
      claimed = false;
      throw error;
    }
  }

  return { token, isPending, complete };
}

export type Setup = Awaited<ReturnType<typeof openSetup>>;

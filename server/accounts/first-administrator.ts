import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import { ApiError } from "#server/platform/api-error.ts";
import type { Platform } from "#server/platform/platform.ts";
import type { Auth } from "./auth.ts";
import { hasAdministrator } from "./directory.ts";
import { createUser, type NewUser } from "./users.ts";

const digest = (text: string) => createHash("sha256").update(text).digest();

/** The token is never stored, so each start prints a new link and voids the last. */
export async function openSetup({ db, transact }: Platform, auth: Auth) {
  const isPending = async () => !(await hasAdministrator(db));
  const token = (await isPending()) ? randomBytes(24).toString("base64url") : null;
  let claimed = false;

  async function complete(offered: string, user: Omit<NewUser, "administrator">): Promise<void> {
    if (token === null || claimed || !timingSafeEqual(digest(offered), digest(token))) {
      throw new ApiError("setupLinkInvalid");
    }
    claimed = true;
    try {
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

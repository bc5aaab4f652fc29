import { ApiError } from "#server/platform/api-error.ts";
import { type Route, userRoute } from "#server/platform/http/route.ts";
import type { Platform } from "#server/platform/platform.ts";
import { timestamp } from "#server/platform/time.ts";
import { personalSpacesOf, renameSpace } from "#server/spaces/public.ts";
import { type Auth, requireSession } from "./auth.ts";
import { userWithEmail } from "./directory.ts";
import type { PasswordCheck } from "./password-check.ts";
import { storePassword, voidResetLinks } from "./passwords.ts";
import { tables } from "./tables.ts";
import { hashPassword } from "./users.ts";

export function profileRoutes({ transact }: Platform, auth: Auth, checkPassword: PasswordCheck): Route[] {
  return [
    userRoute("getCustomer", ({ user }) => user),
    userRoute("updateCustomer", ({ user, body }) =>
      transact(async (tx) => {
        const change = { ...body, updatedAt: timestamp() };
        await tables(tx.db).updateTable("user").set(change).where("id", "=", user.id).execute();
        if (!body.name) return user;
        const spaces = await personalSpacesOf(tx.db, [user.id]);
        await renameSpace(tx, spaces.get(user.id)!.id, body.name);
        return { ...user, name: body.name };
      }),
    ),
    userRoute("changeEmail", async ({ http, user, body }) => {
      await requireSession(auth, http);
      await checkPassword(user.id, body.currentPassword);
      const email = body.email.toLowerCase();
      return transact(async (tx) => {
        const holder = await userWithEmail(tx.db, email);
        if (holder && holder.id !== user.id) throw new ApiError("emailTaken", { email });
        await tables(tx.db)
          .updateTable("user")
          .set({ email, updatedAt: timestamp() })
          .where("id", "=", user.id)
          .execute();
        // They may lie in the old mailbox.
        await voidResetLinks(tx.db, user.id);
        return { ...user, email };
      });
    }),
    userRoute("changePassword", async ({ http, user, body }) => {
      const sessionId = await requireSession(auth, http);
      await checkPassword(user.id, body.currentPassword);
      const hash = await hashPassword(auth, body.password);
      await transact((tx) => storePassword(tx, user.id, hash, sessionId));
      return null;
    }),
  ];
}

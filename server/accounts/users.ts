import type { Db, Transact } from "#server/platform/database/db.ts";
import { createPersonalSpace } from "#server/spaces/public.ts";
import type { Auth } from "./auth.ts";
import { tables } from "./tables.ts";

export interface NewUser {
  name: string;
  email: string;
  password: string;
  administrator: boolean;
}

export async function createUser(auth: Auth, transact: Transact, { administrator, ...body }: NewUser): Promise<void> {
  const { user } = await auth.api.signUpEmail({ body });
  await transact(async (tx) => {
    await createPersonalSpace(tx, user.id, user.name);
    if (administrator) await tables(tx.db).insertInto("administrators").values({ userId: user.id }).execute();
  });
}

export async function administratorIds(db: Db): Promise<string[]> {
  const rows = await tables(db).selectFrom("administrators").select("userId").execute();
  return rows.map(({ userId }) => userId);
}

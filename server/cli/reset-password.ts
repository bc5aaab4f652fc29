import { userWithEmail } from "#server/accounts/directory.ts";
import { issueResetLink } from "#server/accounts/passwords.ts";
import { type Flags, readConfig } from "#server/platform/config.ts";
import { originOf } from "#server/platform/http/listen.ts";
import { StartupError } from "#server/platform/startup-error.ts";
import { nameOfPlace, openBesideServer } from "#server/platform/storage.ts";
import { HOUR } from "#server/platform/time.ts";
import type { Terminal } from "./terminal.ts";

/** It takes no lock on the data folder, so the server may go on running. */
export async function resetPassword(email: string, flags: Flags, { stdout, stderr }: Terminal): Promise<void> {
  const config = readConfig(process.env, flags);
  const { publicUrl, host, port, regionKey } = config;
  const storage = await openBesideServer(config);
  const { db } = storage;
  try {
    const user = await userWithEmail(db, email.trim());
    if (!user) throw new StartupError(`There is no account for ${email} in ${nameOfPlace(config)}.`);
    if (user.disabledAt) throw new StartupError(`The account of ${email} is disabled. An administrator can enable it.`);
    const { url } = await issueResetLink(db, user.id, publicUrl ?? originOf(host, port), HOUR, regionKey);
    stderr.write("Open this link within an hour to choose a new password. It works once.\n");
    stdout.write(`${url}\n`);
  } finally {
    await storage.close();
  }
}

import { existsSync } from "node:fs";
import { userWithEmail } from "#server/accounts/directory.ts";
import { issueResetLink } from "#server/accounts/passwords.ts";
import { type Flags, readConfig } from "#server/platform/config.ts";
import { databaseFileIn } from "#server/platform/data-folder.ts";
import { FORMAT_VERSION, openDatabase, storedVersion } from "#server/platform/database/open.ts";
import { originOf } from "#server/platform/http/listen.ts";
import { StartupError } from "#server/platform/startup-error.ts";
import { HOUR } from "#server/platform/time.ts";
import type { Terminal } from "./terminal.ts";

/** It takes no lock on the data folder, so the server may go on running. */
export async function resetPassword(email: string, flags: Flags, { stdout, stderr }: Terminal): Promise<void> {
  const { dataDirectory, publicUrl, host, port, regionKey } = readConfig(process.env, flags);
  const file = databaseFileIn(dataDirectory);
  if (!existsSync(file)) {
    throw new StartupError(`${dataDirectory} holds no data. Name the server's folder with --data or DATA_DIR.`);
  }
  // Opening would upgrade it, perhaps under an older server.
  if ((await storedVersion(file)) < FORMAT_VERSION) {
    throw new StartupError(`${dataDirectory} is in an older format. Start this release's server on it first.`);
  }

  const db = await openDatabase(file);
  try {
    const user = await userWithEmail(db, email.trim());
    if (!user) throw new StartupError(`There is no account for ${email} in ${dataDirectory}.`);
    if (user.disabledAt) throw new StartupError(`The account of ${email} is disabled. An administrator can enable it.`);
    const { url } = await issueResetLink(db, user.id, publicUrl ?? originOf(host, port), HOUR, regionKey);
    stderr.write("Open this link within an hour to choose a new password. It works once.\n");
    stdout.write(`${url}\n`);
  } finally {
    await db.destroy();
  }
}

import { resolve } from "node:path";
import { formatSize } from "#core/contract/format-size.ts";
import { type Flags, readConfig } from "#server/platform/config.ts";
import { markMoved } from "#server/platform/data-folder.ts";
import { backUp } from "#server/platform/keeping/backup.ts";
import { restore } from "#server/platform/keeping/restore.ts";
import { type Verdict, verify } from "#server/platform/keeping/verify.ts";
import { StartupError } from "#server/platform/startup-error.ts";
import { nameOfPlace } from "#server/platform/storage.ts";
import { printable, type Terminal } from "./terminal.ts";

const configOf = (flags: Flags) => readConfig(process.env, flags);

function report(did: string, { needed, damage }: Awaited<ReturnType<typeof backUp>>, { stdout }: Terminal): void {
  const lost = [...damage.missing, ...damage.altered];
  const copied = needed.filter(({ sha256 }) => !lost.includes(sha256));
  stdout.write(
    `${did}: the database and ${copied.length} blobs, ${formatSize(copied.reduce((sum, { size }) => sum + size, 0))}\n`,
  );
  if (lost.length > 0)
    throw new StartupError(
      `${lost.length} more were missing or altered at the source, and are not in the copy. "cloud-survey verify" names them.`,
    );
}

export async function backupCommand(folder: string, flags: Flags, terminal: Terminal): Promise<void> {
  report(`Backed up to ${resolve(folder)}`, await backUp(configOf(flags), resolve(folder)), terminal);
}

export async function restoreCommand(folder: string, flags: Flags, terminal: Terminal): Promise<void> {
  const config = configOf(flags);
  report(`Restored to ${nameOfPlace(config)}`, await restore(config, resolve(folder)), terminal);
}

/** Restoring takes the data folder's lock, so a server that is still running there stops this. */
export async function moveCommand(flags: Flags, terminal: Terminal): Promise<void> {
  const config = configOf(flags);
  if (!config.shared) throw new StartupError("Set DATABASE_URL and the S3_ settings to say where to move to.");
  const copied = await restore(config, config.dataDirectory);
  markMoved(config.dataDirectory);
  report(`Copied to ${nameOfPlace(config)}`, copied, terminal);
  terminal.stdout.write(
    "Give your backup job the new settings too. " +
      `Delete the database and blobs in ${config.dataDirectory} once you trust the new set-up.\n`,
  );
}

function linesOf({ blobs, bytes, missing, altered, orphaned, database }: Verdict): string[] {
  const damaged = (word: string, list: typeof missing) =>
    list.map(({ sha256, files }) => printable([word, sha256, ...files].join("  ")));
  return [
    ...damaged("missing", missing),
    ...damaged("altered", altered),
    ...orphaned.map((sha256) => `orphaned  ${printable(sha256)}`),
    ...database.map((fault) => `database  ${fault}`),
    `${blobs} blobs, ${formatSize(bytes)}: ${missing.length} missing, ${altered.length} altered, ${orphaned.length} orphaned`,
  ];
}

/** Orphans are no failure: a blob is one until its rows are written, and for a day after they have gone. */
export async function verifyCommand(
  backup: string | undefined,
  { json, ...flags }: Flags & { json?: boolean },
  { stdout }: Terminal,
): Promise<void> {
  const verdict = await verify(backup ? { dataDirectory: resolve(backup), shared: null } : configOf(flags));
  stdout.write(`${json ? JSON.stringify(verdict) : linesOf(verdict).join("\n")}\n`);
  if (verdict.missing.length + verdict.altered.length + verdict.database.length > 0)
    throw new StartupError("The data is damaged.");
}

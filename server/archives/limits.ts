import { formatSize } from "#core/contract/format-size.ts";
import type { Manifest } from "#core/contract/schemas/archive-manifest.ts";
import { Refusal } from "#core/geodesy/refusal.ts";

const MIB = 2 ** 20;

/** A backup keeps to these too, so that no archive is made which could not be restored. */
export const ARCHIVE_LIMITS = {
  parts: 100_000,
  /** More than a user can make, since a move also carries down the deleted folders in what it moves. */
  folderDepth: 200,
  /** The manifest, the list of checksums and each edit are read whole. */
  textBytes: 128 * MIB,
  /** An archive may unpack to this much or to `expansionRatio` times its size, whichever is more. */
  expansionBytes: 256 * MIB,
  expansionRatio: 100,
} as const;

export const sizeOf = (items: { size: number }[]): number => items.reduce((sum, { size }) => sum + size, 0);

/** What a space is charged for. */
export const chargedSizeOf = ({ files }: Manifest): number => sizeOf(files.flatMap(({ versions }) => versions));

export const expansionLimitOf = (archiveBytes: number): number =>
  Math.max(ARCHIVE_LIMITS.expansionBytes, archiveBytes * ARCHIVE_LIMITS.expansionRatio);

export function checkPartCount(parts: number): void {
  if (parts > ARCHIVE_LIMITS.parts) throw new Refusal("archiveTooManyParts", { limit: ARCHIVE_LIMITS.parts });
}

export function checkTextSize(part: string, size: number): void {
  const limit = ARCHIVE_LIMITS.textBytes;
  if (size > limit) throw new Refusal("archivePartTooLarge", { part, limit: formatSize(limit) });
}

export function checkRoom(needed: number, free: number, code: "backupOverQuota" | "restoreOverQuota"): void {
  if (needed > free) throw new Refusal(code, { needed: formatSize(needed), free: formatSize(free) });
}

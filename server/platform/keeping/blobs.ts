import { createHash } from "node:crypto";
import pLimit from "p-limit";
import { type BlobRef, type BlobStore, writeChunks } from "#server/platform/blobs/blob-store.ts";

const AT_ONCE = 4;

export interface Damage {
  missing: string[];
  altered: string[];
}

/** `read` gives the hash of what a blob holds, or null if it is not there. */
async function survey(needed: BlobRef[], read: (sha256: string) => Promise<string | null>): Promise<Damage> {
  const damage: Damage = { missing: [], altered: [] };
  const turns = pLimit(AT_ONCE);
  await turns
    .map(needed, async ({ sha256 }) => {
      const found = await read(sha256);
      if (found !== sha256) damage[found ? "altered" : "missing"].push(sha256);
    })
    .finally(() => turns.clearQueue());
  return { missing: damage.missing.sort(), altered: damage.altered.sort() };
}

async function hashOf(blobs: BlobStore, sha256: string): Promise<string | null> {
  if (!(await blobs.storedAt(sha256))) return null;
  const hash = createHash("sha256");
  for await (const chunk of await blobs.stream(sha256)) hash.update(chunk as Buffer);
  return hash.digest("hex");
}

export const checkBlobs = (blobs: BlobStore, needed: BlobRef[]): Promise<Damage> =>
  survey(needed, (sha256) => hashOf(blobs, sha256));

/** Copies those that `to` lacks, and checks each on its way. One that is damaged in `from` does not stop the rest. */
export const copyBlobs = (
  from: BlobStore,
  to: BlobStore,
  needed: BlobRef[],
  onCopied?: (sha256: string) => Promise<void>,
): Promise<Damage> =>
  survey(needed, async (sha256) => {
    if (await to.storedAt(sha256)) return sha256;
    if (!(await from.storedAt(sha256))) return null;
    const copy = await writeChunks(to, await from.stream(sha256));
    await onCopied?.(copy.sha256);
    return copy.sha256;
  });

import { randomUUID } from "node:crypto";
import { createFolder } from "#tests/server/support/shares.ts";
import { seeded } from "./seeded.ts";
import { Transfer } from "./transfer.ts";
import type { StartWorkload } from "./workload.ts";

export const startUploads: StartWorkload = async ({ client }, random) => {
  const folder = await createFolder(client, randomUUID());
  const transfers: Transfer[] = [];
  let content = { name: "", size: 0 };

  return {
    async advance(step) {
      if (transfers.length === 0 || transfers.at(-1).committed) {
        // Some have the bytes of the one before, and so share its blob.
        if (!content.size || random.fraction() > 0.2)
          content = { name: String(random.fraction()), size: random.between(1, 2 ** 20) };
        const { name, size } = content;
        transfers.push(new Transfer(client, folder.id, `file-${transfers.length}.bin`, () => seeded(name).bytes(size)));
      }
      await transfers.at(-1).finish(step);
    },
    async check() {
      for (const transfer of transfers) await transfer.check();
    },
  };
};

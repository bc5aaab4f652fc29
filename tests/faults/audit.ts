import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import Sqlite from "better-sqlite3";

/** Only a job that hangs takes so long. */
const STUCK_AFTER_MS = 120_000;

const BLOB_USERS = ["fileVersions", "layerBases", "layerParts", "spatialIndexes"];
const USED_BLOBS = BLOB_USERS.map((table) => `select sha256, size from ${table}`).join(" union ");
const ledger = (state: string) =>
  `(select total(bytes) from usageEntries where spaceId = spaces.id and state = '${state}')`;

/** Each query finds what is half there. */
const FLAWS = {
  "damage to the database": "select * from pragma_integrity_check where integrity_check != 'ok'",
  "a broken foreign key": "select * from pragma_foreign_key_check",
  "a file without its version": `select id from files where not exists (
    select 1 from fileVersions where fileId = files.id and number = versionNumber and size = newestSize)`,
  "a layer without its version": `select id from layers where not exists (
    select 1 from layerVersions where layerId = layers.id and number = versionNumber)`,
  "an edit without its version": "select id from layerEdits except select editId from layerVersions",
  "a blob that nothing keeps": `select sha256 from (${USED_BLOBS}) except select sha256 from blobReferences`,
  "a committed upload without its file": `select fileVersionId from uploads where state = 'committed'
    except select id from fileVersions`,
  "an import that is left reading": "select id from imports where status = 'reading'",
  "a finished import without a layer":
    "select id from imports where status = 'done' except select importId from importLayers",
  "a ledger that differs from the files": `select id from spaces where usedBytes != ${ledger("used")} or usedBytes != (
    select total(size) from fileVersions join files on files.id = fileId where spaceId = spaces.id)`,
  "a reservation that differs from the uploads": `select id from spaces where reservedBytes != ${ledger("reserved")}
    or reservedBytes != (select total(size) from uploads where spaceId = spaces.id and state = 'open')`,
  "a paid order without its term": "select id from orders where status = 'paid' except select orderId from spaceTerms",
  "a term without a paid order": "select orderId from spaceTerms except select id from orders where status = 'paid'",
};

/** Looks into a running server's data folder, once its jobs have ended. Blobs in `hashed` are not read again. */
export async function audit(data: string, hashed = new Set<string>()): Promise<void> {
  const database = new Sqlite(join(data, "cloud-survey.sqlite"), { readonly: true });
  try {
    const unfinished = database.prepare("select kind, status from jobs where status in ('queued', 'running')");
    for (const deadline = Date.now() + STUCK_AFTER_MS; unfinished.get(); await delay(20))
      assert(Date.now() < deadline, `Jobs are stuck: ${JSON.stringify(unfinished.all())}`);

    for (const [flaw, query] of Object.entries(FLAWS)) {
      const found = database.prepare(query).get();
      assert(!found, `Found ${flaw}: ${JSON.stringify(found)}`);
    }
    for (const { sha256, size } of database.prepare<[], { sha256: string; size: number }>(USED_BLOBS).all()) {
      const path = join(data, "blobs", sha256.slice(0, 2), sha256);
      assert(existsSync(path), `Blob ${sha256} is missing`);
      if (hashed.has(sha256)) continue;
      const bytes = readFileSync(path);
      assert.deepEqual([createHash("sha256").update(bytes).digest("hex"), bytes.length], [sha256, size]);
      hashed.add(sha256);
    }
  } finally {
    database.close();
  }
}

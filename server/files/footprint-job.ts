import { isArchiveName } from "#core/contract/archive-name.ts";
import { formatOfFileName, isReadable } from "#core/formats/registry.ts";
import type { Tx } from "#server/platform/database/db.ts";
import { type JobKind, type JobQueue, Outdated } from "#server/platform/jobs/job-queue.ts";
import type { JobRow } from "#server/platform/jobs/job-rows.ts";
import { timestamp } from "#server/platform/time.ts";
import { type FileVersion, readFile } from "./files.ts";
import { recordFootprint } from "./footprints.ts";
import { partsOf } from "./parts.ts";
import { tables } from "./tables.ts";

const KIND = "footprint";
/** A larger file would hold up the imports that someone is waiting for. */
const MOST_BYTES_READ = 256 * 2 ** 20;

const isPhoto = (name: string) => /\.jpe?g$/i.test(name);

const versionsOf = (parts: FileVersion[]) => parts.map(({ versionId }) => versionId).join();

const hasFootprint = async ({ db }: Tx, fileId: string) =>
  (await tables(db).selectFrom("footprints").select("fileId").where("fileId", "=", fileId).executeTakeFirst()) !==
  undefined;

const awaitedIn = ({ db }: Tx, spaceId: string) =>
  tables(db).selectFrom("awaitedFootprints").selectAll().where("spaceId", "=", spaceId).orderBy("createdAt").limit(1);

/** A space has one such job at a time, which queues the next, so that an import never waits behind a thousand photos. */
async function queueNext(tx: Tx, jobs: JobQueue, spaceId: string): Promise<void> {
  const next = await awaitedIn(tx, spaceId).executeTakeFirst();
  if (!next) return;
  const { fileId: subjectId, createdBy } = next;
  await jobs.enqueue(tx, { kind: KIND, lane: KIND, spaceId, projectId: null, subject: "file", subjectId, createdBy });
}

/** For a file that may tell its own position. In a project, a file is placed by its layers instead. */
export async function awaitFootprint(tx: Tx, jobs: JobQueue, file: FileVersion, createdBy: string): Promise<void> {
  const [{ id: fileId, spaceId, projectId, name, size }] = await partsOf(tx.db, file);
  // A new .prj may move its shapefile.
  if (fileId !== file.id) await tables(tx.db).deleteFrom("footprints").where("sourceId", "=", fileId).execute();
  const format = formatOfFileName(name);
  // A drawing states no system.
  const mayTell =
    format && isReadable(format) && (format.loadReader ?? format.systems !== "grid") && !isArchiveName(name);
  const isPoints = !projectId && size <= MOST_BYTES_READ && mayTell;
  if (!(isPhoto(name) || isPoints) || (await hasFootprint(tx, fileId))) return;
  const isBusy = await awaitedIn(tx, spaceId).executeTakeFirst();
  await tables(tx.db)
    .insertInto("awaitedFootprints")
    .values({ fileId, spaceId, createdBy, createdAt: timestamp() })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  if (!isBusy) await queueNext(tx, jobs, spaceId);
}

export function footprintJob(jobs: JobQueue): JobKind {
  async function moveOn(tx: Tx, { subjectId, spaceId }: JobRow): Promise<void> {
    await tables(tx.db).deleteFrom("awaitedFootprints").where("fileId", "=", subjectId).execute();
    await queueNext(tx, jobs, spaceId);
  }
  return {
    name: KIND,
    async run(job, { db, runTask }) {
      const file = await readFile(db, job.subjectId);
      const parts = file ? await partsOf(db, file) : [];
      const footprint = file && (await runTask("locateFile", { parts, isPhoto: isPhoto(file.name) }));
      return async (tx) => {
        const now = await readFile(tx.db, job.subjectId);
        if (now && versionsOf(await partsOf(tx.db, now)) !== versionsOf(parts)) throw new Outdated();
        if (now && footprint && !(await hasFootprint(tx, now.id))) {
          await recordFootprint(tx, now.id, now.id, footprint);
          tx.announce({ subject: "file", id: now.id, spaceId: now.spaceId, projectId: now.projectId });
        }
        await moveOn(tx, job);
      };
    },
    abandon: moveOn,
  };
}

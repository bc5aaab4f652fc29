import { CREW_LIMITS } from "#core/contract/crew-limits.ts";
import type { ValidInput } from "#core/contract/endpoints.ts";
import type { Language } from "#core/contract/languages.ts";
import type { WarningRecord } from "#core/contract/schemas/crews.ts";
import { csvFile, digitsIn, utcCell } from "#core/contract/spreadsheet.ts";
import { translate } from "#core/contract/translator.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { namesOf } from "#server/accounts/public.ts";
import type { Db, Tx } from "#server/platform/database/db.ts";
import { timestamp } from "#server/platform/time.ts";
import { spaceIdsOf } from "#server/spaces/public.ts";
import { type RecordRow, tables } from "./tables.ts";

type Filter = ValidInput<"exportWarningRecords">["query"];

const NEWEST = 20;
const HEADINGS = [
  "time",
  "device",
  "warning",
  "kind",
  "latitude",
  "longitude",
  "height",
  "solution",
  "simulated",
  "acknowledgedAt",
  "acknowledgedBy",
];

export const selectRecords = (db: Db, { spaceId, state, from, to }: Filter) =>
  tables(db)
    .selectFrom("warningRecords")
    .selectAll()
    .where("spaceId", "=", spaceId)
    .$if(state === "open", (all) => all.where("acknowledgedAt", "is", null))
    .$if(from !== undefined, (all) => all.where("time", ">=", new Date(from!).toISOString()))
    .$if(to !== undefined, (all) => all.where("time", "<", new Date(to!).toISOString()))
    .orderBy("time", "desc")
    .orderBy("createdAt", "desc");

export async function recordsOf(db: Db, rows: RecordRow[]): Promise<WarningRecord[]> {
  const names = await namesOf(db, [...new Set(rows.flatMap(({ acknowledgedBy }) => acknowledgedBy ?? []))]);
  return rows.map((row) => ({
    ...row,
    simulated: row.simulated === 1,
    acknowledgedBy: row.acknowledgedBy && (names.get(row.acknowledgedBy)?.name ?? ""),
  }));
}

export async function openRecordsOf(db: Db, userId: string) {
  const spaceIds = [...(await spaceIdsOf(db, userId))];
  const open = tables(db)
    .selectFrom("warningRecords")
    .where("spaceId", "in", spaceIds)
    .where("acknowledgedAt", "is", null);
  const counts = await open
    .select((eb) => ["spaceId", eb.fn.countAll<number>().as("count")])
    .groupBy("spaceId")
    .execute();
  return {
    newest: await recordsOf(db, await open.selectAll().orderBy("createdAt", "desc").limit(NEWEST).execute()),
    counts: Object.fromEntries(counts.map(({ spaceId, count }) => [spaceId, count])),
  };
}

/** The first to acknowledge a record is the one whom it names. */
export async function acknowledge(tx: Tx, userId: string, which: ValidInput<"acknowledgeWarnings">["body"]) {
  const { spaceId } = which;
  const { numUpdatedRows } = await tables(tx.db)
    .updateTable("warningRecords")
    .set({ acknowledgedAt: timestamp(), acknowledgedBy: userId })
    .where("spaceId", "=", spaceId)
    .where("acknowledgedAt", "is", null)
    .where((eb) =>
      "ids" in which ? eb("id", "in", which.ids) : eb("createdAt", "<=", new Date(which.until).toISOString()),
    )
    .executeTakeFirstOrThrow();
  tx.announce({ subject: "warning", id: spaceId, spaceId, projectId: null });
  return { count: Number(numUpdatedRows) };
}

export async function clearRecords(tx: Tx, spaceId: string) {
  const records = tables(tx.db).deleteFrom("warningRecords").where("spaceId", "=", spaceId);
  const { numDeletedRows } = await records.where("acknowledgedAt", "is not", null).executeTakeFirstOrThrow();
  tx.announce({ subject: "warning", id: spaceId, spaceId, projectId: null });
  return { count: Number(numDeletedRows) };
}

export async function exportRecords(db: Db, filter: Filter, language: Language) {
  const most = CREW_LIMITS.exportedRecords;
  const found = await selectRecords(db, filter)
    .limit(most + 1)
    .execute();
  if (found.length > most) throw new Refusal("crews.tooManyRecords", { most });
  const said = new Map<string, string>();
  const text = (key: string) => said.get(key) ?? said.set(key, translate(language, `notes.${key}`)).get(key)!;
  const digits = digitsIn(language);
  const rows = (await recordsOf(db, found)).map((record) => [
    utcCell(record.time),
    record.deviceName,
    record.warningName,
    text(`crews.kind.${record.kind}`),
    digits(record.latitude, 9),
    digits(record.longitude, 9),
    digits(record.height, 3),
    text(`verdict.solution.${record.solution}`),
    record.simulated ? text("crews.simulated") : "",
    utcCell(record.acknowledgedAt),
    record.acknowledgedBy ?? "",
  ]);
  return csvFile(text("crews.recordsFile"), [HEADINGS.map((key) => text(`crews.column.${key}`)), ...rows], language);
}

import type { ReviewSettings } from "#core/contract/schemas/review.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { checkSystem } from "#core/geodesy/transform.ts";
import { controlKey, type ControlList, NO_CONTROL } from "#core/survey/control.ts";
import { DEFAULT_TOLERANCES } from "#core/survey/quality/tolerances.ts";
import { recordActivity } from "#server/activity/public.ts";
import { type Db, fromJson, type Json, toJson, type Tx } from "#server/platform/database/db.ts";
import { announceProject, readProject } from "#server/projects/public.ts";

const tables = (db: Db) => db.withTables<{ reviewSettings: { projectId: string; settings: Json<ReviewSettings> } }>();

export async function readReviewSettings(db: Db, projectId: string): Promise<ReviewSettings> {
  const rows = tables(db).selectFrom("reviewSettings").select("settings").where("projectId", "=", projectId);
  const row = await rows.executeTakeFirst();
  return row ? fromJson(row.settings) : { control: NO_CONTROL, controlRevision: 0, tolerances: DEFAULT_TOLERANCES };
}

export function removeReviewSettings({ db }: Tx, projectId: string) {
  return tables(db).deleteFrom("reviewSettings").where("projectId", "=", projectId).execute();
}

export async function changeReviewSettings(tx: Tx, projectId: string, change: Partial<ReviewSettings>) {
  const settings = { ...(await readReviewSettings(tx.db, projectId)), ...change };
  await removeReviewSettings(tx, projectId);
  await tables(tx.db)
    .insertInto("reviewSettings")
    .values({ projectId, settings: toJson(settings) })
    .execute();
  announceProject(tx, await readProject(tx.db, projectId));
  return settings;
}

function checkControl({ system, points }: ControlList): void {
  if (system) checkSystem(system);
  const seen = new Set<string>();
  const twice = points.find(({ name }) => seen.size === seen.add(controlKey(name)).size);
  if (twice) throw new Refusal("controlNamedTwice", { name: twice.name });
}

export async function setControl(
  tx: Tx,
  projectId: string,
  { control, unlock }: { control: ControlList; unlock?: number },
  userId: string,
): Promise<ReviewSettings> {
  checkControl(control);
  const { control: was, controlRevision } = await readReviewSettings(tx.db, projectId);
  if (was.points.length > 0 && unlock !== controlRevision)
    throw new Refusal(unlock === undefined ? "controlLocked" : "controlChangedMeanwhile");
  const { name } = await readProject(tx.db, projectId);
  const detail = String(control.points.length);
  await recordActivity(tx, { projectId, userId, action: "controlChanged", subject: name, detail });
  return changeReviewSettings(tx, projectId, { control, controlRevision: controlRevision + 1 });
}

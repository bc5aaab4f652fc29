import type { Job } from "#core/survey/quality/job.ts";
import { DAY, readMoment, spanOf, type Times } from "#core/survey/quality/times.ts";
import type { DraftField, StepDraft } from "./draft.ts";
import { rangesOfRows } from "./reach.ts";
import type { Reach } from "./step.ts";
import type { FormReader } from "#core/survey/drawing/typed-form.ts";

/** On the crew's clock. A time of day alone will do for a job of one day. */
function readTime(job: Job, times: Times, typed: string, field: DraftField, form: FormReader<DraftField>): number {
  const moment = readMoment(typed.trim().normalize("NFKC"));
  if (!moment) return form.fail(field, typed.trim() === "" ? "empty" : "notTime");
  if (/(?:Z|UTC|GMT|:\d\d ?[+-]\d\d:?\d\d)\s*$/.test(typed)) return moment.milliseconds;
  const zone = times.zoneMinutes * 60_000;
  if (moment.milliseconds >= DAY) return moment.milliseconds - zone;
  const [first, last] = spanOf(times, job.points)!.map((time) => Math.floor((time + zone) / DAY));
  return first === last ? first! * DAY + moment.milliseconds - zone : form.fail(field, "needsDate");
}

/** The features that are there now: a file that is added tomorrow was not shot on today's base. */
export function reachOf(draft: StepDraft, job: Job, selected: Uint32Array, form: FormReader<DraftField>): Reach {
  const {
    table,
    observations: { times },
  } = job;
  const all = new Uint32Array(table.count).map((_, row) => row);
  const of = (rows: Uint32Array): Reach => ({ featureIds: null, ranges: rangesOfRows(table, rows) });
  if (draft.scope === "given") return draft.given!;
  if (draft.scope !== "time" || !times) return of(draft.scope === "selection" ? selected : all);

  const [from, to] = (["from", "to"] as const).map((field) => readTime(job, times, draft.typed[field], field, form));
  // Times are shown to the second, so the last second counts whole.
  const rows = all.filter((row) => times.milliseconds[row]! >= from! && times.milliseconds[row]! < to! + 1000);
  return { ...of(rows), during: [from!, to!] };
}

import { Refusal } from "#core/geodesy/refusal.ts";
import type { FormReader } from "#core/survey/drawing/typed-form.ts";
import { metresIn } from "#core/survey/quality/headings.ts";
import { metresPerUnitOf } from "#core/survey/quality/job.ts";
import { spanOf } from "#core/survey/quality/times.ts";
import { dayOrderOf } from "#core/survey/table/dates.ts";
import { textAt } from "#core/survey/text-column.ts";
import { depthOf } from "./bed-level.ts";
import { type Bench, columnsHolding } from "./bench.ts";
import type { DraftField, StepDraft } from "./draft.ts";
import type { Bed, Reach, WaterLevel } from "./step.ts";
import { namesZone, onSoundingsClock } from "./tide-clock.ts";

type Form = FormReader<DraftField>;

function sampleOf(rows: Uint32Array): number[] {
  const step = Math.ceil(rows.length / 1000);
  return Array.from(rows.filter((_, at) => at % step === 0));
}

function tideOf({ tide }: StepDraft, bench: Bench, form: Form): WaterLevel | null {
  const { job } = bench;
  const { times } = job.observations;
  const during = times && spanOf(times, job.points);
  if (!during) throw new Refusal("stepNeedsTimes");
  if (!tide) return null;
  const [[time], [date]] = [columnsHolding(bench, "time"), columnsHolding(bench, "date")];
  const timed = sampleOf(job.points.filter((row) => !Number.isNaN(times.milliseconds[row])));
  const isClock = time && /^\d\d?:/.test(textAt(time.column.values, timed[0]!));
  const columns = time && !(isClock && date) ? [time] : [date, time].filter((each) => each !== undefined);
  const texts = timed.map((row) => columns.map(({ column }) => textAt(column.values, row)).join(" "));
  const order = dayOrderOf(texts);

  // A table in local time against a log in UTC gives levels that look right, so there the user must say.
  const hours = form.length("hoursAhead", tide.zoned === namesZone(texts[0]!) ? 0 : undefined);
  const ahead = hours * 3_600_000 + (tide.zoned ? 0 : times.zoneMinutes * 60_000);
  const factor = tide.metresPerUnit ? tide.metresPerUnit / metresPerUnitOf(job.space) : 1;
  const levels = tide.readings.map(([at, level]): [number, number] => [at, level * factor]);
  const readings = onSoundingsClock(levels, ahead, during);
  return { from: "tide", timeColumns: columns.map(({ key }) => key), ...(order && { order }), readings };
}

/** Some programs write depths as negative numbers. */
function areNegative({ stored, job }: Bench, key: string): boolean {
  const column = stored.attributes.find(({ name }) => name === key);
  const depths = column ? sampleOf(job.points).map((row) => depthOf(textAt(column.values, row))) : [];
  return depths.some((depth) => depth < 0) && !depths.some((depth) => depth > 0);
}

/** In metres: the unit that the cells or the heading name, or else the one that the layer came in. */
export function depthUnitOf({ stored, columns, observed, job }: Bench, key: string): number {
  const values = stored.attributes.find(({ name }) => name === key)?.values;
  const cell =
    values &&
    sampleOf(job.points)
      .map((row) => textAt(values, row))
      .find(Boolean);
  const heading = columns.find((column) => column.key === key)?.name ?? "";
  const usual = metresPerUnitOf({ ...job.space, system: observed?.system ?? null });
  return metresIn(cell?.replace(/^[-\d., ]+/, "(") ?? "") ?? metresIn(heading) ?? usual;
}

export function bedOf(draft: StepDraft, bench: Bench, form: Form): Omit<Bed, keyof Reach> | null {
  const depths = columnsHolding(bench, "depth");
  const depthColumn = draft.depthColumn ?? depths[0]?.key;
  const level =
    draft.level === "rtk" ? { from: "rtk" as const, antenna: form.length("antenna") } : tideOf(draft, bench, form);
  const below = form.unsigned("draft");
  if (!level || !depthColumn) return null;
  const factor = (draft.depthMetres ?? depthUnitOf(bench, depthColumn)) / metresPerUnitOf(bench.job.space);
  return {
    kind: "bed",
    depthColumn,
    depthFactor: areNegative(bench, depthColumn) ? -factor : factor,
    draft: below,
    level,
  };
}

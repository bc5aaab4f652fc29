import { Refusal } from "#core/geodesy/refusal.ts";
import { DAY } from "#core/survey/quality/times.ts";
import type { TideTable } from "./draft.ts";

/** Times that have no date fall in the first days of 1970. */
const lacksDate = (milliseconds: number): boolean => milliseconds < 3 * DAY;

/** Seconds since 1970 count in UTC. */
export const namesZone = (time: string): boolean =>
  /\d:\d\d(?:\.\d+)? ?(?:Z|UTC|GMT|[+-]\d\d:?\d\d)|^\d{10}/i.test(time);

/**
 * Puts a table's readings on the clock of soundings that were taken `during` a span. Where either has no dates, the
 * other must leave no doubt about the day.
 */
export function onSoundingsClock(readings: TideTable["readings"], ahead: number, during: [from: number, to: number]) {
  const [first, last] = [readings[0]![0], readings.at(-1)![0]];
  let shift = -ahead;
  if (lacksDate(during[0])) {
    if (last - first > DAY) throw new Refusal("soundingsNeedDates");
  } else if (lacksDate(first)) {
    if (during[1] - during[0] > DAY / 2) throw new Refusal("tideNeedsDates");
    shift += DAY * Math.round(((during[0] + during[1] - first - last) / 2 + ahead) / DAY);
  }
  return readings.map(([time, level]): [number, number] => [time + shift, level]);
}

/** A time of day is looked for in the 24 hours from a table's `first` reading. */
export const onDayOfTable = (time: number, first: number): number =>
  lacksDate(time) ? first + ((((time - first) % DAY) + DAY) % DAY) : time;

import { dayOrderOf, type DayOrder, readDate } from "#core/survey/table/dates.ts";

export interface Moment {
  /** Since 1970. A time that names no zone is taken as it reads, and one with no date falls on the first day. */
  milliseconds: number;
  /** East of UTC, as written. */
  zoneMinutes: number;
}

const ISO = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(?:Z|UTC|GMT)?(?:([+-])(\d\d):?(\d\d))?$/;
const CLOCK = /^(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))?(?:Z| ?([ap])m)?$/i;
/** Seconds or milliseconds since 1970, from 2001 on. */
const UNIX = /^(?:\d{10}(?:\.\d+)?|\d{13})$/;

export function readMoment(cell: string, order?: DayOrder): Moment | null {
  const iso = ISO.exec(cell);
  if (iso) {
    const [, day, clock, sign, hours = 0, minutes = 0] = iso;
    const zoneMinutes = (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
    const milliseconds = Date.parse(`${day}T${clock}Z`) - zoneMinutes * 60_000;
    return Number.isNaN(milliseconds) ? null : { milliseconds, zoneMinutes };
  }
  if (UNIX.test(cell)) return { milliseconds: Number(cell) * (/^\d{13}$/.test(cell) ? 1 : 1000), zoneMinutes: 0 };
  const [, hours, minutes, seconds = "0", half] = CLOCK.exec(cell) ?? [];
  if (hours) {
    const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : Number(hours);
    const total = hour * 3600 + Number(minutes) * 60 + Number(seconds.replace(",", "."));
    return { milliseconds: Math.round(total * 1000), zoneMinutes: 0 };
  }
  const date = cell === "" ? null : readDate(cell.replace(/ ?(?:UTC|GMT)/i, ""), order);
  return date && "value" in date && date.value.includes("T") ? readMoment(date.value) : null;
}

export interface Times {
  /** NaN where there is none. */
  milliseconds: Float64Array;
  /** Of the first, so that times can be shown as the crew's clock had them. */
  zoneMinutes: number;
}

/** Null when no cell is a time. */
export function readTimes(count: number, cellAt: (row: number) => string): Times | null {
  const step = Math.ceil(count / 1000);
  const order = dayOrderOf(Array.from({ length: Math.ceil(count / step) }, (_, at) => cellAt(at * step)));
  const milliseconds = new Float64Array(count).fill(NaN);
  let zoneMinutes: number | undefined;
  for (let row = 0; row < count; row++) {
    const moment = readMoment(cellAt(row), order);
    if (!moment) continue;
    milliseconds[row] = moment.milliseconds;
    zoneMinutes ??= moment.zoneMinutes;
  }
  return zoneMinutes === undefined ? null : { milliseconds, zoneMinutes };
}

/** The first and last time of these rows. */
export function spanOf({ milliseconds }: Times, rows: Iterable<number>): [from: number, to: number] | null {
  let [from, to] = [Infinity, -Infinity];
  for (const row of rows) {
    if (milliseconds[row]! < from) from = milliseconds[row]!;
    if (milliseconds[row]! > to) to = milliseconds[row]!;
  }
  return from <= to ? [from, to] : null;
}

export const DAY = 86_400_000;

/** As `readMoment` reads it back, given the same zone. A log without dates shows none. */
export function showMoment(milliseconds: number, zoneMinutes: number): string {
  const text = new Date(milliseconds + zoneMinutes * 60_000).toISOString().slice(0, 19).replace("T", " ");
  return milliseconds < DAY ? text.slice(11) : text;
}

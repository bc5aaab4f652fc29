export const DAY = 86_400_000;
const GPS_EPOCH = Date.UTC(1980, 0, 6);
const YEAR_2200 = Date.UTC(2200, 0, 1);

/** The months at whose start GPS time gained a second on UTC (IERS Bulletin C). */
const LEAPS = (
  "1981-07 1982-07 1983-07 1985-07 1988-01 1990-01 1991-01 1992-07 1993-07 " +
  "1994-07 1996-01 1997-07 1999-01 2006-01 2009-01 2012-07 2015-07 2017-01"
)
  .split(" ")
  .map((month, earlier) => Date.parse(`${month}-01T00:00Z`) + (earlier + 1) * 1000);

/** Milliseconds since 1970 on the clock that the week is counted by. */
export const timeOfWeek = (week: number, seconds: number): number =>
  GPS_EPOCH + week * 7 * DAY + Math.round(seconds * 1000);

export const utcOfGps = (milliseconds: number): number =>
  milliseconds - (LEAPS.findLastIndex((leap) => leap <= milliseconds) + 1) * 1000;

/** Empty for a time that no survey has. */
export function isoTime(milliseconds: number): string {
  if (!(milliseconds >= 0 && milliseconds < YEAR_2200)) return "";
  return new Date(milliseconds).toISOString().replace(".000Z", "Z");
}

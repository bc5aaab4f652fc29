export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

let [latest, clock] = [0, 0];

/** Now, in ISO form. No two are equal, so rows written in one millisecond still sort as they were written. */
export function timestamp(): string {
  // A clock that ran far ahead and was put right must be followed, or sessions would end early and jobs wait.
  if (Date.now() < clock - MINUTE) latest = 0;
  clock = Date.now();
  latest = Math.max(clock, latest + 1);
  return new Date(latest).toISOString();
}

export const timestampAgo = (milliseconds: number): string => new Date(Date.now() - milliseconds).toISOString();

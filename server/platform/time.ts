export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

let latest = 0;

/** Now, in ISO form. No two are equal, so rows written in one millisecond still sort as they were written. */
export function timestamp(): string {
  latest = Math.max(Date.now(), latest + 1);
  return new Date(latest).toISOString();
}

export const timestampAgo = (milliseconds: number): string => new Date(Date.now() - milliseconds).toISOString();

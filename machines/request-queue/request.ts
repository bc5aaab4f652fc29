export const REQUEST_TIMEOUT_MS = 30_000;

/** Why the queue itself turns a caller away. */
export const QUEUE_CODES = { inProgress: "301", timeout: "timeout", cancelled: "cancelled" } as const;
export type QueueCode = (typeof QUEUE_CODES)[keyof typeof QUEUE_CODES];

export interface ApiRequest {
  method: string;
  url: string;
  query?: object;
  body?: unknown;
}

/** Equal for two requests exactly when they ask the same, in whatever order their fields were written. */
export function identityOf({ method, url, query = {}, body }: ApiRequest): string {
  return JSON.stringify([method.toUpperCase(), url, query, body], (_name, value: unknown) =>
    typeof value === "object" && value !== null && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
}

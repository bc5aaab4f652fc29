import type { ErrorActorEvent } from "xstate";

/** What a port rejects with. */
export interface Failure {
  /** The envelope's code, or one of the client's own. */
  code: string;
  /** The HTTP status; 0 when no reply came. */
  status: number;
  message: string;
}

export function failureOf(error: unknown): Failure {
  const { code, status, message }: Partial<Record<keyof Failure, unknown>> = Object(error);
  return {
    code: typeof code === "string" ? code : "",
    status: typeof status === "number" ? status : 0,
    message: typeof message === "string" ? message : "",
  };
}

/** For `assign`, where a port has failed. */
export const withFailure = ({ event }: { event: ErrorActorEvent }) => ({ failure: failureOf(event.error) });

/**
 * Whether the same request may well succeed later. 423 is the lock that the tus server still holds for a broken
 * connection, and 502 to 504 are a proxy's word for a restart.
 */
export function isUnreachable({ status }: Failure): boolean {
  return [0, 408, 423, 429, 502, 503, 504].includes(status);
}

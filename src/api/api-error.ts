import { QUEUE_CODES } from "#machines/request-queue/request.ts";
import type { TextParams } from "#core/geodesy/refusal.ts";
import type { Note } from "#core/survey/note.ts";

/** Codes of failures that no envelope names. */
export const CLIENT_CODES = { ...QUEUE_CODES, offline: "offline", network: "network", http: "http" } as const;

/** Its `message` is ready to be shown. */
export class ApiError extends Error {
  override readonly name = "ApiError";

  constructor(
    /** The envelope's, or one of `CLIENT_CODES`. */
    readonly code: string,
    /** 0 when no reply came. */
    readonly status: number,
    message: string,
    /** Why the input was refused. */
    readonly note?: Note,
    /** The values that the text of `code` takes. */
    readonly params: TextParams = {},
  ) {
    super(message);
  }

  get cancelled(): boolean {
    return this.code === CLIENT_CODES.cancelled;
  }
}

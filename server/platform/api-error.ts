import type { ErrorName } from "#core/contract/errors.ts";
import type { TextParams } from "#core/geodesy/refusal.ts";

/** Ends a request with an error envelope. `params` are the values that the error's text takes. A `cause` is for the log alone. */
export class ApiError extends Error {
  override readonly name = "ApiError";

  constructor(
    readonly situation: ErrorName,
    readonly params: TextParams = {},
    cause?: Error,
  ) {
    super(situation, { cause });
  }
}

export function found<T>(value: T | null | undefined): T {
  if (value === null || value === undefined) throw new ApiError("notFound");
  return value;
}

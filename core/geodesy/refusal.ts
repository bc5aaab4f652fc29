export type TextParams = Record<string, string | number>;

/** Input that cannot be used. Its text is `notes.<code>` in each language, so that the reader's language decides. */
export class Refusal extends Error {
  override readonly name = "Refusal";

  constructor(
    readonly code: string,
    readonly params: TextParams = {},
    readonly line?: number,
  ) {
    super(code);
  }
}

/** For a caller that shows a refusal, or goes on without the result. Any other error is thrown on. */
export function orRefusal<Result>(work: () => Result): Result | Refusal {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

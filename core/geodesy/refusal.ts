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

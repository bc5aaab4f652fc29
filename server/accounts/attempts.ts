import { ApiError } from "#server/platform/api-error.ts";
import { MINUTE } from "#server/platform/time.ts";

const MOST_ATTEMPTS = 10;
const WINDOW = 10 * MINUTE;

/** Slows the guessing of passwords. An attempt counts as it begins, so that sending many at once gains nothing. */
export class Attempts {
  readonly #windows = new Map<string, { endsAt: number; count: number }>();

  begin(key: string): void {
    const now = Date.now();
    // A map keeps the order of insertion, which is also the order of expiry.
    for (const [old, { endsAt }] of this.#windows) {
      if (endsAt > now) break;
      this.#windows.delete(old);
    }
    const window = this.#windows.get(key) ?? { endsAt: now + WINDOW, count: 0 };
    this.#windows.set(key, window);
    if (++window.count > MOST_ATTEMPTS) {
      throw new ApiError("tooManyAttempts", { minutes: Math.ceil((window.endsAt - now) / MINUTE) });
    }
  }

  forget(key: string): void {
    this.#windows.delete(key);
  }
}

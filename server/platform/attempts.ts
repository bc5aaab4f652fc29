import { isIP } from "node:net";
import { RATE_LIMITS } from "#core/contract/limits.ts";
import { ApiError } from "./api-error.ts";
import type { Config } from "./config.ts";
import type { Http } from "./http/route.ts";
import { MINUTE } from "./time.ts";

const WINDOW = RATE_LIMITS.minutes * MINUTE;

/** The caller's IP address. Each proxy appends the address that it saw, so what lies further left is the caller's own word. */
export function callerOf(http: Http, { trustedProxies }: Config): string {
  const forwarded = trustedProxies > 0 && http.req.header("X-Forwarded-For")?.split(",").at(-trustedProxies)?.trim();
  return forwarded && isIP(forwarded) ? forwarded : (http.env.incoming.socket.remoteAddress ?? "");
}

/** Slows the guessing of passwords. An attempt counts as it begins, so that sending many at once gains nothing. */
export class Attempts {
  readonly #windows = new Map<string, { endsAt: number; count: number }>();

  /** `most` is for each key, in ten minutes. */
  constructor(private readonly most: number = RATE_LIMITS.attempts) {}

  begin(key: string): void {
    const now = Date.now();
    // A map keeps the order of insertion, which is also the order of expiry.
    for (const [old, { endsAt }] of this.#windows) {
      if (endsAt > now) break;
      this.#windows.delete(old);
    }
    const window = this.#windows.get(key) ?? { endsAt: now + WINDOW, count: 0 };
    this.#windows.set(key, window);
    if (++window.count > this.most) {
      throw new ApiError("tooManyAttempts", { minutes: Math.ceil((window.endsAt - now) / MINUTE) });
    }
  }

  /** Takes back one attempt that succeeded, and leaves the failed ones counted. */
  refund(key: string): void {
    const window = this.#windows.get(key);
    if (window) window.count--;
  }

  forget(key: string): void {
    this.#windows.delete(key);
  }
}

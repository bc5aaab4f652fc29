import { bodyLimit } from "hono/body-limit";
import { formatSize } from "#core/contract/format-size.ts";
import { ApiError } from "#server/platform/api-error.ts";
import type { Http } from "./route.ts";

/** Refuses a body that is too long, before it is read. */
export async function limitBody(http: Http, maxSize: number): Promise<void> {
  // Node holds a body to its stated length. Hono's check would wrap it in a web stream, which costs more than most calls.
  if (Number(http.env.incoming.headers["content-length"]) <= maxSize) return;
  const onError = () => {
    throw new ApiError("requestTooLarge", { limit: formatSize(maxSize) });
  };
  await bodyLimit({ maxSize, onError })(http, async () => {});
}

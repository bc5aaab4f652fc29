import { formatSize } from "#core/contract/format-size.ts";
import { ApiError } from "#server/platform/api-error.ts";
import type { Http } from "./route.ts";

/** Refuses a body that is too long, before more of it is read. Read it afterwards with `text` or `json`. */
export async function limitBody(http: Http, maxSize: number): Promise<void> {
  const { incoming } = http.env;
  const tooLarge = () => new ApiError("requestTooLarge", { limit: formatSize(maxSize) });
  if (!incoming.headers["transfer-encoding"]) {
    // Node holds a body to its stated length.
    if (Number(incoming.headers["content-length"]) > maxSize) throw tooLarge();
    return;
  }

  // Hono's own check fails on a body in chunks, unless it may replace the global `Request`.
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of incoming.iterator({ destroyOnReturn: false })) {
    if ((size += chunk.length) > maxSize) throw tooLarge();
    chunks.push(chunk);
  }
  Object.assign(http.req.bodyCache, { text: Promise.resolve(new TextDecoder().decode(Buffer.concat(chunks))) });
}

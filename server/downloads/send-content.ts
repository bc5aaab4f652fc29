import { pipeline } from "node:stream/promises";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import contentDisposition from "content-disposition";
import parseRange from "range-parser";
import type { BlobStore } from "#server/platform/blobs/blob-store.ts";
import type { Content } from "#server/platform/domain.ts";
import type { Http } from "#server/platform/http/route.ts";

const UNSATISFIABLE = -1;

/** Always as an attachment of no type, so that an uploaded page can never run as one of ours. */
export async function sendContent(http: Http, blobs: BlobStore, { blob, fileName }: Content): Promise<Response> {
  const { sha256, size } = blob;
  const tag = `"${sha256}"`;
  const asked = (http.req.header("If-Range") ?? tag) === tag ? http.req.header("Range") : undefined;
  const ranges = asked?.startsWith("bytes=") ? parseRange(size, asked, { combine: true }) : undefined;
  if (ranges === UNSATISFIABLE) return http.body(null, 416, { "Content-Range": `bytes */${size}` });
  const range = Array.isArray(ranges) && ranges.length === 1 ? ranges[0] : undefined;

  const headers = {
    "Content-Type": "application/octet-stream",
    "Content-Length": String(range ? range.end - range.start + 1 : size),
    "Content-Disposition": contentDisposition(fileName, { fallback: fileName.replaceAll(/[^ -~]/gu, "_") }),
    ...(range && { "Content-Range": `bytes ${range.start}-${range.end}/${size}` }),
    "Accept-Ranges": "bytes",
    "Cache-Control": "private, no-store",
    ETag: tag,
  };
  const status = range ? 206 : 200;
  if (http.req.method === "HEAD") return http.body(null, status, headers);

  const bytes = await blobs.stream(sha256, range);
  await pipeline(bytes, http.env.outgoing.writeHead(status, headers)).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ERR_STREAM_PREMATURE_CLOSE") console.error(`Blob ${sha256}:`, error);
  });
  return RESPONSE_ALREADY_SENT;
}

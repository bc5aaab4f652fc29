import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import contentDisposition from "content-disposition";
import parseRange from "range-parser";
import type { BlobStore } from "#server/platform/blobs/blob-store.ts";
import type { BlobContent, Content } from "#server/platform/domain.ts";
import { logOf } from "#server/platform/http/request-log.ts";
import type { Http } from "#server/platform/http/route.ts";
import { previewHeaders } from "./preview-headers.ts";
import { streamZip } from "./send-zip.ts";

const UNSATISFIABLE = -1;

const commonHeaders = (fileName: string, type: "attachment" | "inline") => ({
  "Content-Disposition": contentDisposition(fileName, { type, fallback: fileName.replaceAll(/[^ -~]/gu, "_") }),
  "Cache-Control": "private, no-store",
});

async function send(http: Http, status: 200 | 206, headers: Record<string, string>, open: () => Promise<Readable>) {
  if (http.req.method === "HEAD") return http.body(null, status, headers);
  await pipeline(await open(), http.env.outgoing.writeHead(status, headers)).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ERR_STREAM_PREMATURE_CLOSE") logOf(http).error({ err: error }, "A download failed");
  });
  return RESPONSE_ALREADY_SENT;
}

async function sendBlob(http: Http, blobs: BlobStore, content: BlobContent): Promise<Response> {
  const { sha256, size } = content.blob;
  const tag = `"${sha256}"`;
  const asked = (http.req.header("If-Range") ?? tag) === tag ? http.req.header("Range") : undefined;
  const ranges = asked?.startsWith("bytes=") ? parseRange(size, asked, { combine: true }) : undefined;
  if (ranges === UNSATISFIABLE) return http.body(null, 416, { "Content-Range": `bytes */${size}` });
  const range = Array.isArray(ranges) && ranges.length === 1 ? ranges[0] : undefined;

  const headers = {
    ...commonHeaders(content.fileName, content.inline ? "inline" : "attachment"),
    ...(content.inline ? await previewHeaders(blobs, content) : { "Content-Type": "application/octet-stream" }),
    "Content-Length": String(range ? range.end - range.start + 1 : size),
    ...(range && { "Content-Range": `bytes ${range.start}-${range.end}/${size}` }),
    "Accept-Ranges": "bytes",
    ETag: tag,
  };
  return send(http, range ? 206 : 200, headers, () => blobs.stream(sha256, range));
}

/** A download is an attachment of no type, so that an uploaded page can never run as one of ours. */
export function sendContent(http: Http, blobs: BlobStore, content: Content): Promise<Response> {
  if ("blob" in content) return sendBlob(http, blobs, content);
  const headers = { ...commonHeaders(content.fileName, "attachment"), "Content-Type": "application/zip" };
  return send(http, 200, headers, async () => streamZip(blobs, await content.listItems()));
}

import { buffer } from "node:stream/consumers";
import { detectEncoding } from "#core/formats/csv/encoding.ts";
import type { BlobStore } from "#server/platform/blobs/blob-store.ts";
import type { BlobContent } from "#server/platform/domain.ts";

const SNIFFED_BYTES = 2 ** 16;

const MEDIA_TYPES = new Map([
  ...["png", "jpeg", "gif", "webp", "avif", "bmp"].map((name) => [name, `image/${name}`] as const),
  ["jpg", "image/jpeg"],
  ["svg", "image/svg+xml"],
  ["pdf", "application/pdf"],
  ["mp4", "video/mp4"],
  ["m4v", "video/mp4"],
  ["mov", "video/quicktime"],
  ["webm", "video/webm"],
  ["ogv", "video/ogg"],
]);

/** Opened by itself, such a reply has no origin, runs no script and loads nothing. */
const INERT = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'";

async function textTypeOf(blobs: BlobStore, { blob }: BlobContent): Promise<string> {
  const start = await buffer(await blobs.stream(blob.sha256, { start: 0, end: SNIFFED_BYTES - 1 }));
  return `text/plain; charset=${await detectEncoding(start)}`;
}

/** Whatever is no picture, PDF or video is plain text, HTML included. With `nosniff`, the browser keeps to that. */
export async function previewHeaders(blobs: BlobStore, content: BlobContent) {
  const extension = /\.(\w+)$/.exec(content.fileName)?.[1]?.toLowerCase() ?? "";
  const type = MEDIA_TYPES.get(extension) ?? (await textTypeOf(blobs, content));
  // Browsers show no PDF in a sandbox, and their viewers run apart from the page anyway.
  return { "Content-Type": type, "Content-Security-Policy": extension === "pdf" ? "frame-ancestors 'self'" : INERT };
}

import type { FetchResponse } from "ofetch";
import type { Chunk } from "#machines/upload/upload-setup.ts";
import { FILE_UNREADABLE, type Remote } from "#machines/upload/upload.ts";
import { i18n } from "#src/i18n/i18n.ts";
import { ApiError } from "./api-error.ts";
import { replyError } from "./error-catalogue.ts";
import { http } from "./http.ts";

// The two requests of the tus 1.0 core protocol. The upload machine owns the loop, the timeout and every retry.
const TUS_HEADERS = { "Tus-Resumable": "1.0.0" };

function offsetOf({ ok, status, headers, _data }: FetchResponse<unknown>): number {
  const offset = headers.get("Upload-Offset") ?? "";
  if (!ok || !/^\d+$/.test(offset)) throw replyError(status, _data);
  return Number(offset);
}

export async function fetchOffset({ uploadUrl }: Remote, signal: AbortSignal): Promise<number> {
  return offsetOf(await http(uploadUrl, { method: "HEAD", headers: TUS_HEADERS, signal }));
}

export async function sendChunk({ remote, content, start, end }: Chunk, signal: AbortSignal): Promise<number> {
  // Read first: `fetch` reports a file that has been moved or changed as if the network had failed.
  const bytes = await content
    ?.slice(start, end)
    .arrayBuffer()
    .catch(() => undefined);
  if (bytes?.byteLength !== end - start) throw new ApiError(FILE_UNREADABLE, 0, i18n.t("request.fileUnreadable"));

  const headers = { ...TUS_HEADERS, "Upload-Offset": String(start), "Content-Type": "application/offset+octet-stream" };
  const body = new Blob([bytes]);
  return offsetOf(await http(remote.uploadUrl, { method: "PATCH", headers, body, signal, responseType: "json" }));
}

import { isEnvelope, SUCCESS_CODE } from "#core/contract/envelope.ts";
import { failureOf } from "#machines/failure.ts";
import { i18n } from "#src/i18n/i18n.ts";
import { call } from "./client.ts";
import { replyError } from "./error-catalogue.ts";
import { addressOf, http } from "./http.ts";
import { report } from "./report.ts";
import { openStream, type StreamedReply } from "./stream.ts";

/** No error envelope is longer than this. */
const ENVELOPE_BYTES = 64 * 1024;
/** The browser reads an object URL some time after the click. */
const OBJECT_URL_MS = 60_000;

type Bytes = Uint8Array<ArrayBuffer>;

/** Saves a file version or an export under its name. A failure is shown, and rejects with an `ApiError`. */
export async function download(kind: "file-version" | "export", id: string): Promise<void> {
  await saveAddress(await call("getDownloadUrl", { body: { kind, id } }));
}

const follow = (href: string, fileName: string) =>
  Object.assign(document.createElement("a"), { href, download: fileName }).click();

export function saveBlob(blob: Blob, fileName: string): void {
  const address = URL.createObjectURL(blob);
  follow(address, fileName);
  setTimeout(() => URL.revokeObjectURL(address), OBJECT_URL_MS);
}

/** Saves what a signed address gives. */
export async function saveAddress({ url, fileName }: { url: string; fileName: string }): Promise<void> {
  try {
    const { response, chunks } = await openStream(url);
    const small = await readUpTo(chunks, ENVELOPE_BYTES);
    throwIfFailed(response, small);
    // The browser's own download manager streams anything larger to disk.
    if (small) saveBlob(new Blob([small], { type: "application/octet-stream" }), fileName);
    else follow(addressOf(url), fileName);
  } catch (error) {
    report(failureOf(error));
    throw error;
  }
}

/** Reads a signed address into one buffer. It rejects with an `ApiError`, which the caller shows. */
export async function fetchBytes(signedUrl: string, signal?: AbortSignal): Promise<Bytes> {
  try {
    const reply = await openStream(signedUrl, signal);
    const bytes = await readWhole(reply);
    throwIfFailed(reply.response, bytes.length <= ENVELOPE_BYTES ? bytes : null);
    return bytes;
  } catch (error) {
    report(failureOf(error), { quiet: true });
    throw error;
  }
}

/** The start of a text, from its signed preview address. It rejects with an `ApiError`, which the caller shows. */
export async function fetchText(previewUrl: string, mostBytes: number, signal?: AbortSignal): Promise<string> {
  const range = { Range: `bytes=0-${mostBytes - 1}` };
  const { ok, status, headers, _data } = await http(previewUrl, {
    headers: range,
    responseType: "arrayBuffer",
    signal,
  });
  const bytes = new Uint8Array(_data as ArrayBuffer);
  // An empty file has no first byte.
  if (!ok && status !== 416) throw replyError(status, parseJson(bytes), i18n.t("request.downloadFailed"));
  return new TextDecoder(/charset=([\w-]+)/.exec(headers.get("Content-Type") ?? "")?.[1]).decode(bytes, {
    stream: true,
  });
}

/** JSON is a failure only when it is an error envelope, so that GeoJSON downloads. */
function throwIfFailed({ ok, status }: Response, body: Bytes | null): void {
  const json = body && parseJson(body);
  if (!ok || (isEnvelope(json) && json.code !== SUCCESS_CODE)) {
    throw replyError(status, json, i18n.t("request.downloadFailed"));
  }
}

function parseJson(bytes: Bytes): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return null;
  }
}

/** Null, and the rest unread, when there is more than the limit. */
async function readUpTo(chunks: StreamedReply["chunks"], limit: number): Promise<Bytes | null> {
  const bytes = new Uint8Array(limit);
  let length = 0;
  for await (const chunk of chunks) {
    if (length + chunk.length > limit) return null;
    bytes.set(chunk, length);
    length += chunk.length;
  }
  return bytes.slice(0, length);
}

async function readWhole({ response: { headers }, chunks }: StreamedReply): Promise<Bytes> {
  // The declared length is exact, and this the only copy, unless a proxy compresses the reply or streams it.
  let bytes = new Uint8Array(Number(headers.get("content-length")));
  let length = 0;
  for await (const chunk of chunks) {
    if (length + chunk.length > bytes.length) {
      const larger = new Uint8Array(Math.ceil((length + chunk.length) * 1.5));
      larger.set(bytes);
      bytes = larger;
    }
    bytes.set(chunk, length);
    length += chunk.length;
  }
  return length === bytes.length ? bytes : bytes.slice(0, length);
}

/** A stretch of what a signed address gives. It rejects with an `ApiError`, which the caller shows. */
export async function fetchSpan(signedUrl: string, [start, length]: [number, number]): Promise<Bytes> {
  const headers = { Range: `bytes=${start}-${start + length - 1}` };
  const { status, _data } = await http(signedUrl, { headers, responseType: "arrayBuffer" });
  const bytes = new Uint8Array(_data as ArrayBuffer);
  if (status !== 206)
    throw replyError(
      status,
      bytes.length <= ENVELOPE_BYTES ? parseJson(bytes) : null,
      i18n.t("request.downloadFailed"),
    );
  return bytes;
}

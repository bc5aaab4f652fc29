import { REQUEST_TIMEOUT_MS } from "#machines/request-queue/request.ts";
import { connectionError } from "./error-catalogue.ts";
import { http } from "./http.ts";

export interface StreamedReply {
  response: Response;
  /** Throws an `ApiError`. Leaving the loop early closes the connection. */
  chunks: AsyncGenerator<Uint8Array<ArrayBuffer>, void>;
}

/** A GET whose body may take any time, so long as it never falls silent for `silenceMs`. */
export async function openStream(
  path: string,
  signal?: AbortSignal,
  silenceMs = REQUEST_TIMEOUT_MS,
): Promise<StreamedReply> {
  const own = new AbortController();

  async function within<Value>(ms: number, step: Promise<Value>): Promise<Value> {
    const timer = setTimeout(() => own.abort(new DOMException("No reply", "TimeoutError")), ms);
    try {
      return await step;
    } catch (error) {
      throw connectionError(signal?.aborted ? new DOMException("Cancelled", "AbortError") : error);
    } finally {
      clearTimeout(timer);
    }
  }

  const either = signal ? AbortSignal.any([signal, own.signal]) : own.signal;
  const response = await within(REQUEST_TIMEOUT_MS, http(path, { signal: either, responseType: "stream" }));

  async function* read(): StreamedReply["chunks"] {
    const reader = response.body?.getReader();
    try {
      while (reader) {
        const { value, done } = await within(silenceMs, reader.read());
        if (done) return;
        yield value;
      }
    } finally {
      own.abort();
    }
  }

  return { response, chunks: read() };
}

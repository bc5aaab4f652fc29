import { createParser } from "eventsource-parser";
import { STREAM_PATHS } from "#core/contract/endpoint.ts";
import type { LiveEvent } from "#core/contract/schemas/files.ts";
import { replyError } from "./error-catalogue.ts";
import { report } from "./report.ts";
import { openStream } from "./stream.ts";

const BACK_OFF_MS = { first: 1000, longest: 15_000 };
/** The server writes a comment far more often than this, so a longer silence is a dead connection. */
const SILENCE_MS = 90_000;

export interface LiveListener {
  onEvent(event: LiveEvent): void;
  /** Events may have been missed: refetch. */
  onReconnect(): void;
  /** Whether the server can be reached. Hiding the tab does not change it. */
  onConnection?(connected: boolean): void;
}

/** Listens until the returned function is called. */
export function listenToLiveEvents(listener: LiveListener): () => void {
  let connection: AbortController | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let failures = 0;
  let mayHaveMissed = false;

  async function read(signal: AbortSignal): Promise<void> {
    const { response, chunks } = await openStream(STREAM_PATHS.events, signal, SILENCE_MS);
    if (response.status === 401) report(replyError(response.status, null));
    if (!response.ok || !response.headers.get("content-type")?.startsWith("text/event-stream")) return;

    failures = 0;
    listener.onConnection?.(true);
    if (mayHaveMissed) listener.onReconnect();
    const parser = createParser({ onEvent: ({ data }) => data && listener.onEvent(JSON.parse(data)) });
    const decoder = new TextDecoder();
    for await (const chunk of chunks) parser.feed(decoder.decode(chunk, { stream: true }));
  }

  function disconnect(): void {
    clearTimeout(timer);
    connection?.abort();
  }

  function connect(): void {
    disconnect();
    // Browsers open only six connections to a host, which a few background tabs would use up.
    if (document.hidden) return;
    const { signal } = (connection = new AbortController());
    const tryLater = () => {
      if (signal.aborted) return;
      timer = setTimeout(reconnect, Math.min(BACK_OFF_MS.first * 2 ** failures++, BACK_OFF_MS.longest));
      listener.onConnection?.(false);
    };
    read(signal).then(tryLater, tryLater);
  }

  function reconnect(): void {
    mayHaveMissed = true;
    connect();
  }

  document.addEventListener("visibilitychange", reconnect);
  window.addEventListener("online", reconnect);
  connect();
  return () => {
    document.removeEventListener("visibilitychange", reconnect);
    window.removeEventListener("online", reconnect);
    disconnect();
  };
}

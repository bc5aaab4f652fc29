import type { TileTrouble } from "#src/state/basemaps.ts";
import type { Delivery, Order } from "./fetch-worker.ts";
// oxlint-disable-next-line import/default -- The bundler makes this export: the address of the built worker.
import workerUrl from "./fetch-worker.ts?worker&url";

export class TileError extends Error {
  readonly trouble: TileTrouble;

  constructor(cause: TileTrouble["cause"], detail?: string) {
    super(cause);
    this.trouble = { cause, detail };
  }
}

/**
 * A page keeps the security policy that it was loaded under, but a worker gets its own with its script. So each source
 * is fetched by a new worker, and one that was added a moment ago works with no reload.
 */
export class Fetcher {
  // The time keeps a cached script, and its older policy, from being used.
  private readonly worker = new Worker(`${workerUrl}${workerUrl.includes("?") ? "&" : "?"}at=${Date.now()}`, {
    type: "module",
  });
  private readonly waiting = new Map<number, (delivery: Omit<Delivery, "id">) => void>();
  private lastId = 0;
  private closed = false;

  constructor() {
    this.worker.addEventListener("message", ({ data }: MessageEvent<Delivery>) => this.waiting.get(data.id)?.(data));
    this.worker.addEventListener("error", () => this.close());
  }

  /** Null when the server has nothing at that address. */
  async get(url: string, signal?: AbortSignal, range?: string): Promise<ArrayBuffer | null> {
    if (this.closed) throw new TileError("unreachable");
    const id = ++this.lastId;
    const send = (order: Order) => this.worker.postMessage(order);
    signal?.addEventListener("abort", () => send({ id, abort: true }));
    send({ id, url, range });
    const { status, bytes } = await new Promise<Omit<Delivery, "id">>((resolve) => this.waiting.set(id, resolve));
    this.waiting.delete(id);

    signal?.throwIfAborted();
    if (status === 404 || status === 204) return null;
    const mixed = location.protocol === "https:" && url.startsWith("http:");
    if (status === 0) throw new TileError(mixed ? "insecure" : "unreachable");
    if (status >= 300) throw new TileError("refused", `${status} ${wordsOf(bytes)}`.trim());
    if (range && status === 200) throw new TileError("noRanges");
    return bytes;
  }

  close(): void {
    this.closed = true;
    this.worker.terminate();
    for (const resolve of this.waiting.values()) resolve({ status: 0, bytes: new ArrayBuffer(0) });
  }
}

/** What a service said in place of a picture, without its markup. Nothing, for bytes that are no text. */
export function wordsOf(bytes: ArrayBuffer): string {
  const text = new TextDecoder().decode(bytes.slice(0, 4000));
  if (text.includes("\0")) return "";
  return text
    .replaceAll(/<!\[CDATA\[|\]\]>/g, "")
    .replaceAll(/(?:<[^<>]*>|\s)+/g, " ")
    .trim()
    .slice(0, 160);
}

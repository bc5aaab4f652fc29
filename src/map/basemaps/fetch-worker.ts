export type Order = { id: number } & ({ url: string; range?: string } | { abort: true });
/** A status of 0 is no reply that the page may read. */
export type Delivery = { id: number; status: number; bytes: ArrayBuffer };

const running = new Map<number, AbortController>();

async function deliver(id: number, url: string, range?: string): Promise<Delivery> {
  const controller = new AbortController();
  running.set(id, controller);
  try {
    const headers: HeadersInit = range ? { Range: range } : {};
    const response = await fetch(url, { headers, credentials: "omit", signal: controller.signal });
    // A server that knows no ranges would send a whole archive.
    if (range && response.status === 200) controller.abort();
    const bytes = controller.signal.aborted ? new ArrayBuffer(0) : await response.arrayBuffer();
    return { id, status: response.status, bytes };
  } catch {
    return { id, status: 0, bytes: new ArrayBuffer(0) };
  } finally {
    running.delete(id);
  }
}

addEventListener("message", ({ data: order }: MessageEvent<Order>) => {
  if ("abort" in order) return running.get(order.id)?.abort();
  void deliver(order.id, order.url, order.range).then((reply) => postMessage(reply, { transfer: [reply.bytes] }));
});

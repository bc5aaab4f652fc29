import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished, vi } from "vitest";

export type Handler = (request: IncomingMessage, response: ServerResponse) => unknown;

export function reply(response: ServerResponse, status: number, body: unknown): void {
  response.writeHead(status, { "Content-Type": "application/json" }).end(JSON.stringify(body));
}

export const success = (data: unknown, msg = "") => ({ code: "00000000", msg, data });

/** For conditions that real sockets bring about. The limit only catches a hang. */
export const until = <Value>(check: () => Value) => vi.waitFor(check, { timeout: 60_000, interval: 5 });

function fakeStorage() {
  const items = new Map<string, string>();
  return {
    getItem: (key: string) => items.get(key) ?? null,
    setItem: (key: string, value: string) => items.set(key, value),
    removeItem: (key: string) => items.delete(key),
  };
}

class FakeDocument extends EventTarget {
  hidden = false;
  documentElement = {};
  saved: { href: string; download: string }[] = [];
  #cookies = new Map<string, string>();

  get cookie() {
    return [...this.#cookies].map((pair) => pair.join("=")).join("; ");
  }

  set cookie(line: string) {
    const [name, value] = line.split(";")[0].split("=");
    if (value) this.#cookies.set(name, value);
    else this.#cookies.delete(name);
  }

  createElement() {
    const link = { href: "", download: "", click: () => this.saved.push({ href: link.href, download: link.download }) };
    return link;
  }
}

/**
 * A loopback server, and as much of a browser as the client touches, at `path` on that server.
 * Import the client afterwards: its modules are reset, as by loading a page.
 */
export async function openFakeBrowser(handler: Handler, path = "/folder") {
  const requests: IncomingMessage[] = [];
  const server = createServer((request, response) => {
    requests.push(request);
    handler(request, response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  const location = Object.assign(new URL(path, origin), { replace: vi.fn(), reload: vi.fn() });
  const move = (_state: unknown, _title: string, to: string) => (location.href = new URL(to, location).href);
  const window = new EventTarget();
  const globals = {
    location,
    window,
    dispatchEvent: (event: Event) => window.dispatchEvent(event),
    history: { pushState: move, replaceState: move },
    document: new FakeDocument(),
    navigator: { onLine: true, language: "en-GB" },
    localStorage: fakeStorage(),
    sessionStorage: fakeStorage(),
  };
  for (const [name, value] of Object.entries(globals)) vi.stubGlobal(name, value);

  const toasts: { type: string; title: string; action?: { label: string; onClick: () => void } }[] = [];
  vi.resetModules();
  vi.doMock("#src/ui/toast.ts", () => ({ showToast: (toast: (typeof toasts)[number]) => toasts.push(toast) }));

  onTestFinished(() => {
    vi.useRealTimers();
    vi.restoreAllMocks();
    server.closeAllConnections();
    server.close();
  });
  return { ...globals, origin, requests, toasts };
}

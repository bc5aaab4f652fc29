import { rmSync } from "node:fs";
import { type BrowserContext, test as base, expect } from "@playwright/test";
import { Client } from "#tests/server/support/client.ts";
import { spawnServer, temporaryFolder } from "#tests/server/support/server-process.ts";

type Server = Awaited<ReturnType<typeof spawnServer>> & { start: () => Promise<void> };

/** Fills with the errors in its pages and the requests that leave loopback. */
export function faultsOf(context: BrowserContext): string[] {
  const faults: string[] = [];
  // The browser is started so that they fail. Intercepting them would slow every other request, and turn the cache off.
  context.on("request", (request) => {
    const { protocol, hostname } = new URL(request.url());
    if (protocol.startsWith("http") && hostname !== "127.0.0.1") faults.push(`A request left for ${request.url()}`);
  });
  context.on("weberror", (error) => faults.push(String(error.error().stack)));
  context.on("console", (message) => {
    // The browser logs every reply that is not a success, and tests provoke those on purpose.
    if (message.type() === "error" && !message.text().startsWith("Failed to load resource"))
      faults.push(message.text());
  });
  return faults;
}

/** Each test has the built server to itself, with its production security policy, on a data folder of its own. */
export const test = base.extend<{ server: Server; user: Client }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async server({}, provide) {
    const data = temporaryFolder();
    const server = {
      ...(await spawnServer({ data })),
      /** Again, at the same address. */
      async start() {
        Object.assign(server, await spawnServer({ data, port: Number(new URL(server.url).port) }));
      },
    };
    await provide(server);
    await server.stop();
    rmSync(data, { recursive: true });
  },

  baseURL: ({ server }, provide) => provide(server.url),

  async context({ context }, provide) {
    const faults = faultsOf(context);
    await provide(context);
    expect(faults).toEqual([]);
  },

  /** The administrator, signed in both here and in the browser. */
  async user({ server, context }, provide) {
    const client = await new Client(server.url).createAdministrator(server.setupUrl);
    await context.addCookies([{ name: "token", value: client.token, url: server.url }]);
    await provide(client);
  },
});

export { expect };

import { once } from "node:events";
import type { Server } from "node:http";
import { type AddressInfo, isIPv6, type Socket } from "node:net";
import { StartupError } from "#server/platform/startup-error.ts";

/** Docker kills a process 10 s after it asks it to stop, and the database has yet to close. */
const DRAIN_MS = 8000;
/** Longer than a proxy's usual minute, so that it never reuses a connection just as we close it. */
const KEEP_ALIVE_MS = 65_000;

const socketsOf = new WeakMap<Server, Set<Socket>>();

/** Returns the origin at which this machine reaches the server. */
export async function listen(server: Server, host: string, port: number): Promise<string> {
  server.keepAliveTimeout = KEEP_ALIVE_MS;
  const sockets = new Set<Socket>();
  socketsOf.set(server, sockets);
  server.on("connection", (socket) => sockets.add(socket.once("close", () => sockets.delete(socket))));
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    throw new StartupError(
      (error as NodeJS.ErrnoException).code === "EADDRINUSE"
        ? `Port ${port} is in use. Stop what is using it, or choose another with --port or PORT.`
        : `Cannot listen on ${host}, port ${port} (${(error as Error).message}). Check HOST and PORT.`,
    );
  }
  return originOf(host, (server.address() as AddressInfo).port);
}

export function originOf(host: string, port: number): string {
  const name = host === "0.0.0.0" || host === "::" ? "127.0.0.1" : isIPv6(host) ? `[${host}]` : host;
  return new URL(`http://${name}:${port}`).origin;
}

function closeIdle(server: Server): void {
  server.closeIdleConnections();
  // Browsers open connections ahead of need, and Node does not count one as idle until it has been used.
  for (const socket of socketsOf.get(server) ?? []) if (socket.bytesRead === 0) socket.destroy();
}

/** Takes no new connection, and lets the requests under way finish. */
export async function drain(server: Server): Promise<void> {
  const idle = setInterval(() => closeIdle(server), 20);
  const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
  await new Promise((resolve) => server.close(resolve));
  clearInterval(idle);
  clearTimeout(deadline);
}

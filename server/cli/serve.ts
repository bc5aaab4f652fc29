import { type ServerOptions, startServer } from "#server/main.ts";

const STOP_SIGNALS = ["SIGINT", "SIGTERM"];

/** Resolves once a signal has stopped the server. */
export async function serve(options: ServerOptions, stdout: NodeJS.WritableStream): Promise<void> {
  const server = await startServer(options);
  // The listeners stay, because Ctrl+C under npm arrives twice and the second must not cut the stop short.
  const stopped = new Promise((resolve) => STOP_SIGNALS.forEach((signal) => process.on(signal, resolve)));

  const lines = [`Cloud Survey is at ${server.url}`, `Its data is in ${server.platform.config.dataDirectory}`];
  if (server.setupUrl) lines.push("", "Open this one-time link to create the administrator:", server.setupUrl);
  stdout.write(`${lines.join("\n")}\n`);

  await stopped;
  await server.close();
}

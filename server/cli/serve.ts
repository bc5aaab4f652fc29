import { type ServerOptions, startServer, startWorker } from "#server/main.ts";
import { nameOfPlace } from "#server/platform/storage.ts";

const STOP_SIGNALS = ["SIGINT", "SIGTERM"];

// The listeners stay, because Ctrl+C under npm arrives twice and the second must not cut the stop short.
const signalled = () => new Promise((resolve) => STOP_SIGNALS.forEach((signal) => process.on(signal, resolve)));

/** Resolves once a signal has stopped the server. */
export async function serve(options: ServerOptions, stdout: NodeJS.WritableStream): Promise<void> {
  const server = await startServer(options);
  const stopped = signalled();

  const lines = [`Cloud Survey is at ${server.url}`, `Its data is in ${nameOfPlace(server.platform.config)}`];
  if (server.setupUrl) lines.push("", "Open this one-time link to create the administrator:", server.setupUrl);
  stdout.write(`${lines.join("\n")}\n`);

  await stopped;
  await server.close();
}

export async function work(options: { data?: string }, stdout: NodeJS.WritableStream): Promise<void> {
  const worker = await startWorker(options);
  const stopped = signalled();
  stdout.write(`A Cloud Survey worker is taking jobs, ${worker.platform.config.jobs.concurrency} at a time\n`);
  await stopped;
  await worker.close();
}

import { createServer, type Server } from "node:http";
import { inRegion } from "#core/contract/regions.ts";
import { createAuth, identify } from "./accounts/auth.ts";
import { enabledUser } from "./accounts/directory.ts";
import { openSetup } from "./accounts/first-administrator.ts";
import { createDomains } from "./domains.ts";
import { found } from "./platform/api-error.ts";
import { collectBlobs } from "./platform/blobs/references.ts";
import { type Config, type Environment, type Flags, readConfig } from "./platform/config.ts";
import { createApp, type RequestListener } from "./platform/http/app.ts";
import { drain, listen } from "./platform/http/listen.ts";
import type { Gate } from "./platform/http/route.ts";
import { CLIENT_DIRECTORY } from "./platform/locations.ts";
import { openPlatform, type Platform } from "./platform/platform.ts";
import { StartupError } from "./platform/startup-error.ts";
import { startSweeper } from "./platform/sweeper.ts";
import { admitVisitor } from "./shares/admission.ts";
import { admit } from "./spaces/spaces.ts";

export interface ServerOptions extends Flags {
  /** The settings, by their variables' names. Left out: the process's own. */
  environment?: Environment;
  /** The built client's folder, or a development server to stand in for it. */
  client?: string | RequestListener;
  /** For a caller that must attach to it first, as Vite's hot reload does. */
  httpServer?: Server;
}

export interface RunningServer {
  /** The origin at which this machine reaches it. */
  url: string;
  /** The one-time link that creates the administrator; null when there was one at start. */
  setupUrl: string | null;
  platform: Platform;
  /** Lets requests finish, leaves running jobs to the next start, and frees the data folder. */
  close(): Promise<void>;
}

/** The platform with its domains, at work on jobs and chores. */
async function startWork(config: Config) {
  const platform = await openPlatform(config);
  try {
    const auth = createAuth(platform);
    const setup = await openSetup(platform, auth);
    const domains = createDomains(platform, auth, setup);
    await platform.jobs.start(domains.flatMap(({ jobs = [] }) => jobs));
    const stopSweeper = startSweeper([...domains.flatMap(({ sweep }) => sweep ?? []), () => collectBlobs(platform)]);
    async function stop(finishRequests?: () => Promise<void>): Promise<void> {
      for (const { hangUp } of domains) hangUp?.();
      await Promise.all([finishRequests?.(), stopSweeper()]);
      await platform.close();
    }
    return { platform, auth, setup, domains, stop };
  } catch (error) {
    await platform.close();
    throw error;
  }
}

/** Runs jobs for the servers that share its database, and listens to nobody. */
export async function startWorker({
  environment = process.env,
  data,
}: Pick<ServerOptions, "environment" | "data"> = {}) {
  const config = readConfig(environment, { data });
  if (!config.shared)
    throw new StartupError("A worker needs DATABASE_URL and the S3_ settings. An embedded server runs its own jobs.");
  if (config.jobs.concurrency === 0) throw new StartupError("A worker needs a JOB_CONCURRENCY above 0.");
  const { platform, stop } = await startWork(config);
  return { platform, close: () => stop() };
}

export async function startServer(options: ServerOptions = {}): Promise<RunningServer> {
  const { environment = process.env, client = CLIENT_DIRECTORY, httpServer = createServer() } = options;
  const config = readConfig(environment, options);
  const { platform, auth, setup, domains, stop } = await startWork(config);
  try {
    const gate: Gate = {
      identify: (http) => identify(platform.db, auth, http),
      admitVisitor: (http) => admitVisitor(platform, http),
      async admit(userId, subject, least) {
        // A signed address comes here without a token, and must die with its account too.
        found(await enabledUser(platform.db, userId));
        return admit(platform.db, userId, subject, least);
      },
    };
    httpServer.on("request", createApp(platform, domains, gate, client));
    const url = await listen(httpServer, config.host, config.port);
    const setupUrl = setup.token && inRegion(`${config.publicUrl ?? url}/setup?token=${setup.token}`, config.regionKey);
    let closing: Promise<void> | undefined;
    return { url, setupUrl, platform, close: () => (closing ??= stop(() => drain(httpServer))) };
  } catch (error) {
    await stop();
    throw error;
  }
}

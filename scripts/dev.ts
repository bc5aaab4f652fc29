import { createServer } from "node:http";
import { Command } from "commander";
import { createServer as createVite, normalizePath } from "vite";
import { parsePort } from "#server/cli/options.ts";
import { serve } from "#server/cli/serve.ts";
import { type Flags, readConfig } from "#server/platform/config.ts";
import { StartupError } from "#server/platform/startup-error.ts";

async function serveWithHotReload(flags: Flags): Promise<void> {
  // The usual folder too, since another server may be keeping its data there.
  const configs = [readConfig(process.env, flags), readConfig({})];
  const data = configs.map(({ dataDirectory }) => `${normalizePath(dataDirectory)}/**`);
  const httpServer = createServer();
  const vite = await createVite({
    // The default loader writes and imports a temporary file, which would make `tsx watch` restart for ever.
    configLoader: "native",
    server: {
      middlewareMode: true,
      ws: { server: httpServer },
      watch: { ignored: data },
      // Vite serves whatever lies in the checkout, and by default the data folder does. This replaces its own list.
      fs: { deny: [...data, ".env", ".env.*", "*.{crt,pem,key,p12,pfx,cer,der}", ".npmrc", "**/.git/**"] },
    },
  });
  // Open sockets for hot reload would keep the server from stopping.
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => void vite.ws.close());
  await serve({ ...flags, httpServer, client: vite.middlewares }, process.stdout).finally(() => vite.close());
}

const command = new Command("npm run dev --")
  .option("--port <number>", "the port to listen on", parsePort)
  .option("--host <address>", "the address to listen on")
  .option("--data <folder>", "where the database and the files are kept")
  .parse();

try {
  await serveWithHotReload(command.opts<Flags>());
} catch (error) {
  if (!(error instanceof StartupError)) throw error;
  command.error(`error: ${error.message}\nFlags follow "--", as in: npm run dev -- --port 8081 --data data/dev`);
}

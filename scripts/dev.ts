import { createServer } from "node:http";
import { createServer as createVite } from "vite";
import { serve } from "#server/cli/serve.ts";
import { StartupError } from "#server/platform/startup-error.ts";

const httpServer = createServer();
const vite = await createVite({
  // The default loader writes and imports a temporary file, which would make `tsx watch` restart for ever.
  configLoader: "native",
  server: { middlewareMode: true, ws: { server: httpServer }, watch: { ignored: ["**/data/**"] } },
});
// Open sockets for hot reload would keep the server from stopping.
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => void vite.ws.close());
try {
  await serve({ httpServer, client: vite.middlewares }, process.stdout);
} catch (error) {
  if (!(error instanceof StartupError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
} finally {
  await vite.close();
}

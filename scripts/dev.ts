import { createServer } from "node:http";
import { createServer as createVite, normalizePath } from "vite";
import { serve } from "#server/cli/serve.ts";
import { readConfig } from "#server/platform/config.ts";

const data = `${normalizePath(readConfig(process.env).dataDirectory)}/**`;
const httpServer = createServer();
const vite = await createVite({
  // The default loader writes and imports a temporary file, which would make `tsx watch` restart for ever.
  configLoader: "native",
  server: {
    middlewareMode: true,
    ws: { server: httpServer },
    watch: { ignored: [data] },
    // Vite serves whatever lies in the checkout, and by default the data folder does. This replaces its own list.
    fs: { deny: [data, ".env", ".env.*", "*.{crt,pem,key,p12,pfx,cer,der}", ".npmrc", "**/.git/**"] },
  },
});
// Open sockets for hot reload would keep the server from stopping.
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => void vite.ws.close());
await serve({ httpServer, client: vite.middlewares }, process.stdout).finally(() => vite.close());

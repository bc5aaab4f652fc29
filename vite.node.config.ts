import { defineConfig } from "vite";

export default defineConfig({
  publicDir: "server/assets",
  build: {
    ssr: true,
    target: "node20",
    outDir: "dist/node",
    rolldownOptions: {
      input: { cli: "server/cli/main.ts", "job-process": "server/job-process.ts" },
      // Chunks lie beside the entries, so that any of them finds the job process and the client.
      output: { chunkFileNames: "[name]-[hash].js" },
    },
  },
});

import { defineConfig } from "vite";
import manifest from "./package.json" with { type: "json" };

export default defineConfig({
  publicDir: "server/assets",
  // Node takes over a second to find and load the libraries' thousands of files, in every server, job process and
  // command. So they are bundled, all but the `dependencies`, which are native, or large and seldom loaded.
  ssr: { noExternal: true, external: Object.keys(manifest.dependencies) },
  build: {
    ssr: true,
    target: "node20",
    outDir: "dist/node",
    license: { fileName: "licences.md" },
    rolldownOptions: {
      input: {
        cli: "server/cli/main.ts",
        "job-process": "server/job-process.ts",
        "index-thread": "server/imports/index-thread.ts",
      },
      // Chunks lie beside the entries, so that any of them finds the job process and the client.
      output: { chunkFileNames: "[name]-[hash].js" },
    },
  },
});

import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { compressAssets } from "./scripts/compress-assets.ts";
import { inlineRoutes } from "./scripts/inline-routes.ts";

export default defineConfig({
  base: "/",
  plugins: [react(), inlineRoutes(), compressAssets()],
  worker: { format: "es" },
  build: {
    outDir: "dist/client",
    license: { fileName: "licences.md" },
    // MapLibre and deck.gl are this large, and only map pages load them.
    chunkSizeWarningLimit: 2800,
    // The format registry leads to the DWG and LAZ readers, which only the server runs.
    rolldownOptions: {
      external: ["@node-projects/acad-ts", "laz-perf"],
      // Draco's decoder asks for Node's modules only under Node.
      onLog: (level, log, print) => /externalized.*draco3d/.test(log.message) || print(level, log),
    },
  },
});

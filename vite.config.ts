import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  base: "/",
  plugins: [react()],
  worker: { format: "es" },
  build: {
    outDir: "dist/client",
    // MapLibre and deck.gl are this large, and only map pages load them.
    chunkSizeWarningLimit: 2200,
  },
});

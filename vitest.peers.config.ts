import { defineConfig } from "vitest/config";
import { EACH_PROJECT, SETTINGS } from "./vitest.config.ts";

/** Other programs read what we write. These need GDAL, PROJ, pyproj and ezdxf, and fail without them. */
export default defineConfig({
  test: { ...SETTINGS, ...EACH_PROJECT, include: ["tests/peers/**/*.test.ts"] },
});

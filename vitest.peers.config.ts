import { defineConfig } from "vitest/config";
import { projectsOf, SETTINGS } from "./vitest.config.ts";

/** Other programs read what we write. These need GDAL, PROJ, pyproj and ezdxf, and fail without them. */
export default defineConfig({ test: { ...SETTINGS, projects: projectsOf(["tests/peers/**/*.test.ts"], []) } });

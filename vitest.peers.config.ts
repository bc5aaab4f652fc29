import { defineConfig } from "vitest/config";
import usual from "./vitest.config.ts";

/** Other programs read what we write. These need GDAL, PROJ, pyproj and ezdxf, and fail without them. */
export default defineConfig({ test: { ...usual.test, include: ["tests/peers/**/*.test.ts"], exclude: [] } });

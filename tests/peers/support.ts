import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { formatById } from "#core/formats/registry.ts";
import { exported } from "#tests/core/formats/write/support.ts";

const folder = mkdtempSync(join(tmpdir(), "peers-"));
afterAll(() => rmSync(folder, { recursive: true }));
let serial = 0;

/** A warning fails too. */
export function run(program, args, input?) {
  const { status, stdout, stderr, error } = spawnSync(program, args, { input, encoding: "utf8", maxBuffer: 2 ** 28 });
  if (status !== 0 || stderr) throw new Error(`${program} ${args.join(" ")}: ${error?.message ?? stderr}`);
  return stdout;
}

export function python(script, args = [], input = "") {
  const path = join(import.meta.dirname, script);
  const options = { input, encoding: "utf8", maxBuffer: 2 ** 28 } as const;
  return JSON.parse(execFileSync(process.env.PYTHON ?? "/usr/bin/python3", [path, ...args], options));
}

export const scratchPath = (extension) => join(folder, `${serial++}.${extension}`);

/** Writes an export, and gives the path by which GDAL opens it. */
export async function exportedFile(format, layers, options?) {
  const path = scratchPath(formatById(format).extensions[0]);
  writeFileSync(path, (await exported(format, layers, options)).bytes);
  return format === "shapefile" ? `/vsizip/${path}` : path;
}

/** Every feature of every layer, as GDAL reads it. */
export function gdalFeatures(path, options = [], only?) {
  const names =
    only ??
    [...run("ogrinfo", ["-ro", "-q", path]).matchAll(/^\d+: (.*?)(?: \([\w ,()]+\))?$/gm)].map(([, name]) => name);
  return names.flatMap((layer) => {
    const args = ["-f", "GeoJSON", "-lco", "COORDINATE_PRECISION=11", ...options, "/vsistdout/", path, layer];
    return JSON.parse(run("ogr2ogr", args)).features.map((feature) => ({ ...feature, layer }));
  });
}

/** PROJ's `[east, north]` of each position. */
export const projected = (from, to, positions) => python("transform.py", [from, to], JSON.stringify(positions));

const flat = (list) => (typeof list[0] === "number" ? [list] : list.flatMap(flat));
export const positionsOf = ({ geometry }) => flat(geometry.coordinates);

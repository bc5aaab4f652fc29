import { access, constants, stat } from "node:fs/promises";
import { delimiter, resolve } from "node:path";
import type { Config } from "#server/platform/config.ts";

const PROGRAM = process.platform === "win32" ? "colmap.exe" : "colmap";

const canRun = (path: string) =>
  access(path, constants.X_OK).then(
    async () => (await stat(path)).isFile(),
    () => false,
  );

/** Looked for each time, so that installing it needs no restart. */
export async function findColmap({ program, searchPath }: Config["rebuild"]): Promise<string | null> {
  const folders = searchPath.split(delimiter).filter(Boolean);
  for (const path of program ? [program] : folders.map((folder) => resolve(folder, PROGRAM)))
    if (await canRun(path)) return path;
  return null;
}

import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, constants, gzip } from "node:zlib";
import type { Plugin } from "vite";

/** Fonts and pictures are packed already. */
const COMPRESSIBLE = /\.(?:m?js|css|json|svg|wasm)$/;
/** A smaller file fits one packet as it is. */
const LEAST_BYTES = 1024;
/** The two qualities above it take many times as long, and `npm start` builds each time. */
const BROTLI = { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } };

/** Writes a `.br` and a `.gz` beside each file, for the server to send as they are. */
export async function compressFolder(folder: string): Promise<void> {
  const names = (await readdir(folder, { recursive: true })).filter((name) => COMPRESSIBLE.test(name));
  await Promise.all(
    names.map(async (name) => {
      const path = join(folder, name);
      const bytes = await readFile(path);
      if (bytes.length < LEAST_BYTES) return;
      await writeFile(`${path}.br`, await promisify(brotliCompress)(bytes, BROTLI));
      await writeFile(`${path}.gz`, await promisify(gzip)(bytes));
    }),
  );
}

export const compressAssets = (): Plugin => ({
  name: "compress-assets",
  apply: "build",
  writeBundle: ({ dir }) => compressFolder(dir!),
});

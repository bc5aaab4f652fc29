import { rm, stat } from "node:fs/promises";
import { dirname, extname, parse } from "node:path";
import { exportLayers, type LayersExport } from "#core/formats/export-layers.ts";
import type { Format } from "#core/formats/format.ts";
import { extensionOf } from "#core/formats/parts.ts";
import { formatOfFileName, WRITABLE_FORMATS } from "#core/formats/registry.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { Note } from "#core/survey/note.ts";
import { encodeText, writeFileAtomically } from "#server/platform/file-io.ts";
import { sqlite } from "#server/platform/sqlite-files.ts";

/** Left by an earlier Shapefile of the same name, they would give the new one a wrong system or a wrong index. */
const STALE_PARTS = [".prj", ".qpj", ".qix", ".sbn", ".sbx"];

export function writableFormatOf(output: string): Format {
  const format = formatOfFileName(output);
  if (!format?.loadWriter || format.readOnly?.includes(extensionOf(output))) {
    const extensions = WRITABLE_FORMATS.map((known) => `.${known.extensions[0]}`);
    throw new Refusal("unwritableFormat", { extensions: extensions.join(", ") });
  }
  return format;
}

export async function checkOutputPath(input: string, output: string): Promise<void> {
  const [source, existing, folder] = await Promise.all(
    [input, output, dirname(output)].map((path) => stat(path).catch(() => null)),
  );
  if (!folder?.isDirectory() || existing?.isDirectory()) throw new Refusal("outputPathUnusable", { path: output });
  if (source && existing && source.ino === existing.ino && source.dev === existing.dev)
    throw new Refusal("outputIsInput");
}

/** `X.shp` is written as loose parts, and anything else as one file. */
export async function writeOutput(
  input: string,
  output: string,
  request: Omit<LayersExport, "sink" | "encodeText">,
): Promise<Note[]> {
  const isLoose = /\.shp$/i.test(output);
  const stem = output.slice(0, -extname(output).length);
  const written = new Set<string>();
  const sinkBeside: LayersExport["sinkBeside"] = async (ending, write) => {
    await checkOutputPath(input, stem + ending);
    await writeFileAtomically(stem + ending, write);
    written.add(ending);
  };
  // Any part of a Shapefile may be given as the input, and stands for the whole.
  if (isLoose) for (const ending of [".dbf", ".shx", ".prj", ".cpg"]) await checkOutputPath(input, stem + ending);

  const { notes } = await writeFileAtomically(output, (sink) =>
    exportLayers({
      ...request,
      name: parse(output).name,
      madeAt: new Date().toISOString(),
      sink,
      encodeText,
      sqlite,
      ...(isLoose && { sinkBeside }),
    }),
  );
  const bases = isLoose ? [...written].flatMap((ending) => (ending.endsWith(".dbf") ? ending.slice(0, -4) : [])) : [];
  const stale = bases
    .flatMap((base) => STALE_PARTS.map((part) => base + part))
    .filter((ending) => !written.has(ending));
  for (const ending of stale) await rm(stem + ending, { force: true });
  return notes;
}

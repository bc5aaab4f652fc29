import { Refusal } from "#core/geodesy/refusal.ts";
import type { ReadSettings } from "#core/survey/read-settings.ts";
import type { Format } from "./format.ts";
import { instrumentFormatOf } from "./instruments/recognise.ts";
import type { Source } from "./io.ts";
import { mainExtensionOf, stemOf } from "./parts.ts";
import { READ_LIMITS } from "./read-limits.ts";
import { formatById, formatOfFileName, FORMATS, isReadable } from "./registry.ts";

const ZIP = [0x50, 0x4b, 0x03, 0x04];
/** The container of .xls, and of any workbook that has a password. */
const COMPOUND_FILE = [0xd0, 0xcf, 0x11, 0xe0];
const HINT_OF_WKT = /\bWKT\b|(?:POINT|STRING|POLYGON|COLLECTION|CURVE|SURFACE) ?Z?M? ?\(/i;

/** A CSV with a column of geometries is read as a GIS file, unless its columns have been given roles. */
async function asShapes(csv: Format, source: Source, { encoding }: ReadSettings): Promise<Format | undefined> {
  const start = await source.read(0, Math.min(source.size, READ_LIMITS.lineLength));
  if (!HINT_OF_WKT.test(new TextDecoder().decode(start).replaceAll("\0", ""))) return undefined;
  const { holdsShapes, read } = await import("./csv/read-wkt.ts");
  return (await holdsShapes(source, start, encoding))
    ? { ...csv, loadReader: undefined, loadVectorReader: async () => read }
    : undefined;
}

const HINT_OF_POSES = /kappa|yaw|heading|azimuth|\.(?:jpe?g|tiff?)\b|[^\0-\x7f]/i;

/** A table of photos and their angles is for a task. Giving its columns roles reads it as points all the same. */
async function holdsAngles(source: Source): Promise<boolean> {
  if (!HINT_OF_POSES.test(new TextDecoder().decode(await source.read(0, Math.min(source.size, 1000))))) return false;
  return (await (await import("./photos/sniff.ts")).holdsPoses(source)) === "angles";
}

/** Goes by the user's choice, else by an instrument's content, else by the extension. Renaming a workbook to .csv, or the reverse, converts nothing. */
export async function formatFor(source: Source, settings: ReadSettings): Promise<Format> {
  const { format: formatId } = settings;
  if (source.size === 0) throw new Refusal("emptyFile");
  let format = formatId === undefined ? formatOfFileName(source.name) : formatById(formatId);
  if (formatId === undefined) {
    const start = await source.read(0, Math.min(source.size, 4));
    const startsWith = (signature: number[]) => signature.every((byte, at) => start[at] === byte);
    const isTable = format?.takesLayout ?? /\.xls$/i.test(source.name);
    if (isTable && startsWith(COMPOUND_FILE)) throw new Refusal("legacyWorkbook");
    if (isTable) format = formatById(startsWith(ZIP) ? "xlsx" : "csv");
    // Whoever gives columns roles means a table.
    if (!(settings.columns && format?.loadReader)) format = (await instrumentFormatOf(source, format)) ?? format;
    if (format?.id === "csv" && !settings.columns && (await holdsAngles(source)))
      throw new Refusal("poses.isPoseTable");
    if (
      format?.takesLayout &&
      !settings.columns &&
      (await (await import("./road-table/open.ts")).holdsRoad(source, settings))
    )
      format = formatById("road-table");
  }
  if (format?.id === "csv" && !settings.columns) return (await asShapes(format, source, settings)) ?? format;
  if (format && isReadable(format)) return format;
  const main = mainExtensionOf(source.name);
  if (main) throw new Refusal("missingPart", { file: `${stemOf(source.name)}.${main}` });

  const readable = FORMATS.filter(isReadable).flatMap(({ extensions }) => extensions);
  throw new Refusal("unreadableFormat", { extensions: readable.map((extension) => `.${extension}`).join(", ") });
}

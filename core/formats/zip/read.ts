import { isCompanion, isTileset, titleOf } from "#core/formats/companions.ts";
import type { Source } from "#core/formats/io.ts";
import { extensionOf, folderOf, isLeftover, mainExtensionOf, partsAmong, stemOf } from "#core/formats/parts.ts";
import { isPhotoName } from "#core/formats/photos/names.ts";
import { READ_LIMITS } from "#core/formats/read-limits.ts";
import { formatById, formatOfFileName } from "#core/formats/registry.ts";
import type { VectorFile, VectorReader } from "#core/formats/vector-reader.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { type Note, noteOf } from "#core/survey/note.ts";
import { openZip } from "./entries.ts";

const namesOf = (files: { name: string }[]) =>
  files
    .slice(0, 10)
    .map(({ name }) => name)
    .join(", ") + (files.length > 10 ? ", …" : "");

/** The roots of 3D Tiles, which some programs name after the project. Any other tileset below one is part of it. */
async function tilesetsAmong(entries: Source[]): Promise<Source[]> {
  const hasTiles = entries.some(({ name }) => extensionOf(name) === "b3dm");
  const named = entries.filter(({ name }) => isTileset(name) || (hasTiles && extensionOf(name) === "json"));
  const rankOf = ({ name }: Source) => 2 * name.split("/").length - Number(isTileset(name));
  const roots: Source[] = [];
  for (const entry of named.sort((a, b) => rankOf(a) - rankOf(b))) {
    if (roots.some(({ name }) => entry.name.startsWith(folderOf(name)))) continue;
    if (new TextDecoder().decode(await entry.read(0, 20_000)).includes('"geometricError"')) roots.push(entry);
  }
  return roots;
}

/** Every GIS and CAD file in a zip. One that cannot be read is asked about, and does not keep the others out. */
export const read: VectorReader = async (request) => {
  const {
    sources: [zip],
    settings,
    sqlite,
    onProgress,
  } = request;
  const entries = (await openZip(zip)).filter(({ name }) => !isLeftover(name));
  const mayBeFlight = entries.some(({ name }) => isPhotoName(name) || name.includes("odm_"));
  const flight = mayBeFlight && (await (await import("./read-flight.ts")).readFlight(request));
  if (flight) return flight;
  const tilesets = await tilesetsAmong(entries);
  const isTile = (path: string) =>
    tilesets.some(
      ({ name }) => path.startsWith(folderOf(name)) && isCompanion("tileset.json", path.slice(folderOf(name).length)),
    );
  const formatOf = (entry: Source) =>
    tilesets.includes(entry) ? formatById("3d-tiles") : isTile(entry.name) ? undefined : formatOfFileName(entry.name);
  const mains = entries.filter((entry) => extensionOf(entry.name) !== "zip" && formatOf(entry)?.loadVectorReader);
  if (mains.length > READ_LIMITS.layers) throw new Refusal("tooManyLayers", { limit: READ_LIMITS.layers });
  const stems = entries.map(({ name }) => stemOf(name).toLowerCase());
  const namesakesOf = (stem: string) => entries.filter((_, at) => stems[at] === stem);
  const sets = mains.map((main) => partsAmong(main, namesakesOf(stemOf(main.name).toLowerCase())));
  const used = new Set(sets.flat());
  const others = entries.filter((entry) => !used.has(entry));
  const orphans = others.filter(({ name }) => /\.(shx|mid)$/i.test(name));
  const failures = [...new Set(orphans.map(({ name }) => `${stemOf(name)}.${mainExtensionOf(name)}`))]
    .slice(0, READ_LIMITS.layers)
    .map((file) => ({ file, refusal: new Refusal("missingPart", { file }) }));

  const whole: VectorFile = { settings: {}, layers: [], skipped: 0, notes: [] };
  for (const [nth, sources] of sets.entries()) {
    const { name: path } = sources[0];
    const format = formatOf(sources[0])!;
    try {
      if (sources[0].size === 0) throw new Refusal("emptyFile");
      const reader = await format.loadVectorReader!();
      const file = await reader({
        sources,
        packed: entries,
        settings: { encoding: settings.encoding, ...(format.choice && { [format.choice]: settings[format.choice] }) },
        sqlite,
        onProgress: (fraction) => onProgress?.((nth + fraction) / sets.length),
      });
      const isShared = mains.some(({ name }) => name !== path && stemOf(name) === stemOf(path));
      whole.layers.push(
        ...file.layers.map((layer) => ({
          ...layer,
          name: layer.name ?? (isShared && !isTileset(path) ? path : titleOf(path)),
        })),
      );
      whole.skipped += file.skipped;
      const heading: Note[] =
        sets.length > 1 && file.notes.length > 0
          ? [{ code: "notesOfFile", level: "info", params: { file: path } }]
          : [];
      whole.notes.push(...heading, ...file.notes);
      // The encoding in use is sent back as a choice, which would then be forced on files that have another.
      const { encoding } = file.settings;
      const isFirst = whole.settings.format === undefined;
      whole.settings = isFirst
        ? { format: format.id, encoding }
        : { ...whole.settings, encoding: encoding === whole.settings.encoding ? encoding : settings.encoding };
    } catch (error) {
      if (!(error instanceof Refusal) || error.code === "zipTooLarge" || error.code === "zipBomb") throw error;
      // JSON and XML files of every kind travel with GIS data.
      const isForeign =
        error.code === "notGeoJson" ||
        error.code === "terrain.noGeoreference" ||
        error.code === "poses.isPhoto" ||
        (error.code === "notThisFormat" && extensionOf(path) === "xml");
      if (!isForeign) failures.push({ file: path, refusal: error });
    }
  }

  const unread = others.filter(({ name }) => /\.(csv|dat|dbf|zip|tab|rar|7z)$/i.test(name));
  if (whole.layers.length === 0)
    throw (
      failures[0]?.refusal ??
      (unread.length > 0 ? new Refusal("zipNeedsUnpacking", { names: namesOf(unread) }) : new Refusal("zipHoldsNoMaps"))
    );
  whole.questions = failures.flatMap(({ file, refusal }): Note[] => [
    { code: "fileInZipNotRead", level: "warning", params: { file } },
    { ...noteOf(refusal), level: "warning" },
  ]);
  if (unread.length > 0)
    whole.notes.push({ code: "zipNeedsUnpacking", level: "warning", params: { names: namesOf(unread) } });
  return whole;
};

import { isTileset, titleOf } from "#core/formats/companions.ts";
import { extensionOf, isLeftover, stemOf } from "#core/formats/parts.ts";
import { isPhotoName } from "#core/formats/photos/names.ts";
import type { VectorFile, VectorReader } from "#core/formats/vector-reader.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { type Note, noteOf } from "#core/survey/note.ts";
import { openZip } from "./entries.ts";
import { sortEntries } from "./sort-entries.ts";

const namesOf = (files: { name: string }[]) =>
  files
    .slice(0, 10)
    .map(({ name }) => name)
    .join(", ") + (files.length > 10 ? ", …" : "");

/** JSON and XML files of every kind travel with GIS data. */
const isForeign = ({ code }: Refusal, path: string) =>
  code === "notGeoJson" ||
  code === "terrain.noGeoreference" ||
  code === "poses.isPhoto" ||
  (code === "notThisFormat" && extensionOf(path) === "xml");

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
  const { formatOf, mains, sets, others, failures } = await sortEntries(entries);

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
      if (!isForeign(error, path)) failures.push({ file: path, refusal: error });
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

import { isCompanion, isTileset } from "#core/formats/companions.ts";
import type { Source } from "#core/formats/io.ts";
import { extensionOf, folderOf, mainExtensionOf, partsAmong, stemOf } from "#core/formats/parts.ts";
import { READ_LIMITS } from "#core/formats/read-limits.ts";
import { formatById, formatOfFileName } from "#core/formats/registry.ts";
import { Refusal } from "#core/geodesy/refusal.ts";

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

/** A zip's files as `sets`, each a main file with its parts, and `others`. A part whose main file is missing is a failure. */
export async function sortEntries(entries: Source[]) {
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
  return { formatOf, mains, sets, others, failures };
}

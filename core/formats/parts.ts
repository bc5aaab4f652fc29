/** By the extension of the main file. */
const SIDECARS = new Map([
  ["shp", ["dbf", "shx", "prj", "cpg"]],
  ["mif", ["mid"]],
]);
/** Indexes and metadata that GIS programs leave beside their files. */
const LEFTOVER =
  /\.(sb[nx]|qix|qpj|qmd|fix|fb[nx]|ai[hn]|atx|ixs|mxs|cst|(shp|aux)\.xml|gpkg-(wal|shm|journal))$|(^|\/)\._/i;

export const extensionOf = (path: string): string => /\.([^./]*)$/.exec(path)?.[1]?.toLowerCase() ?? "";
export const folderOf = (path: string): string => path.replace(/[^/]*$/, "");

export const stemOf = (path: string): string => path.replace(/^.*\//, "").replace(/(?<=.)\.[^.]*$/, "");
export const isLeftover = (path: string): boolean => LEFTOVER.test(path);

/** `shp` for a shapefile's .dbf, and nothing for a file that is no sidecar. */
export function mainExtensionOf(path: string): string | undefined {
  const extension = extensionOf(path);
  return [...SIDECARS].find(([, sidecars]) => sidecars.includes(extension))?.[0];
}

/** The names of all the parts that this file could be one of, the main one first. Their letter case may differ. */
export function partNamesOf(path: string): string[] {
  const main = mainExtensionOf(path) ?? extensionOf(path);
  const sidecars = SIDECARS.get(main);
  return sidecars ? [main, ...sidecars].map((extension) => path.replace(/[^.]*$/, extension)) : [path];
}

export const hasParts = (path: string): boolean => partNamesOf(path).length > 1;

/** The parts of `file` that are there, itself among them, and the main one first. */
export function partsAmong<File extends { name: string }>(file: File, others: File[]): [File, ...File[]] {
  const fold = (name: string) => name.normalize().toLowerCase();
  const parts = partNamesOf(file.name).flatMap((wanted) => {
    const alike = [file, ...others].filter(({ name }) => fold(name) === fold(wanted));
    // Where letter case matters, "a" and "A" may be two shapefiles.
    return alike.find(({ name }) => stemOf(name) === stemOf(file.name)) ?? alike[0] ?? [];
  });
  return parts as [File, ...File[]];
}

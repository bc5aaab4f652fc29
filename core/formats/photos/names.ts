export const isPhotoName = (path: string): boolean => /\.(?:jpe?g|tiff?)$/i.test(path);

export const baseNameOf = (path: string): string => path.replace(/^.*[/\\]/, "");

/** What a pose and its photo have in common: no folder, extension or letter case. */
export const matchKeyOf = (path: string): string =>
  baseNameOf(path.trim())
    .replace(/\.(?:jpe?g|tiff?|png|dng)$/i, "")
    .normalize()
    .toLowerCase();

/** The kind of pose file that a name promises. A table is known only by what is in it. */
export function poseKindOfName(path: string): "mrk" | "opensfm" | "colmap" | undefined {
  const name = baseNameOf(path).toLowerCase();
  if (name.endsWith(".mrk")) return "mrk";
  if (/^reconstruction[^/]*\.json$|^shots\.geojson$/.test(name)) return "opensfm";
  return name === "images.txt" ? "colmap" : undefined;
}

export const isTableName = (path: string): boolean => /\.(?:csv|tsv|txt|dat)$/i.test(path);

/** Files that are read only together with a pose file. */
export const isPoseCompanion = (path: string): boolean =>
  /^(?:cameras\.(?:txt|json)|(?:points3d|rigs|frames)\.txt)$/i.test(baseNameOf(path));

/** An .MRK and a shots.geojson make layers of points too, and these make none. */
export const isOnlyForPoses = (path: string): boolean =>
  isPoseCompanion(path) || (poseKindOfName(path) !== undefined && !/\.(?:mrk|geojson)$/i.test(path));

import type { Source } from "#core/formats/io.ts";

/** Each result under its layer's name, with the files that hold it, the best first. */
const RESULTS: [name: string, ...paths: string[]][] = [
  ["Orthophoto", "odm_orthophoto/odm_orthophoto.tif"],
  ["DSM", "odm_dem/dsm.tif"],
  ["DTM", "odm_dem/dtm.tif"],
  [
    "Point cloud",
    ...["laz", "copc.laz", "las"].map((ending) => `odm_georeferencing/odm_georeferenced_model.${ending}`),
  ],
  ["Model", "odm_texturing/odm_textured_model_geo.obj", "odm_texturing_25d/odm_textured_model_geo.obj"],
];

/** What its own folder lacks to place a model, which holds offsets only. */
const OFFSETS = ["odm_georeferencing/odm_georeferencing_model_geo.txt", "odm_georeferencing/coords.txt"];

/** The results in a zip from OpenDroneMap, which holds most of them in several forms. Undefined for any other zip. */
export function odmResultsIn(files: Source[]) {
  const roots = files.flatMap(({ name }) =>
    RESULTS.flatMap(([, ...paths]) =>
      paths.filter((path) => `/${name}`.endsWith(`/${path}`)).map((path) => name.slice(0, -path.length)),
    ),
  );
  if (new Set(roots).size !== 1) return undefined;
  const root = roots[0]!;
  const firstOf = (paths: string[]) =>
    paths.map((path) => files.find(({ name }) => name === root + path)).find(Boolean);
  const results = RESULTS.flatMap(([name, ...paths]) => (firstOf(paths) ? { name, file: firstOf(paths)! } : []));
  return { root, results, offsets: firstOf(OFFSETS) };
}

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Language } from "#core/contract/languages.ts";
import { exportLayers } from "#core/formats/export-layers.ts";
import { exportSurface } from "#core/formats/export-surface.ts";
import type { Sink } from "#core/formats/io.ts";
import { lasBytes } from "#core/formats/las/write.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import { ROAD_ENDING } from "#core/survey/road/file-name.ts";
import { roadText } from "#core/survey/road/road-file.ts";
import { sampleDesign } from "#core/survey/sample-design.ts";
import { sampleJob } from "#core/survey/sample-job.ts";
import { SAMPLE_SHOTS, samplePhotos } from "#core/survey/sample-photos.ts";
import { sampleRoad } from "#core/survey/sample-road.ts";
import { sampleSite } from "#core/survey/sample-site.ts";
import { sampleTerrain } from "#core/survey/sample-terrain.ts";
import { encodeText } from "#server/platform/file-io.ts";
import { SAMPLE_PHOTO_DIRECTORY } from "#server/platform/locations.ts";

export interface SampleFile {
  name: string;
  write: (sink: Sink) => Promise<unknown>;
}

const textFile = ({ name, text }: { name: string; text: string }): SampleFile => ({
  name,
  write: (sink) => sink.write(Buffer.from(text)),
});

/** In the order of their import. The points come first, since the drawing states no system and is checked against them. */
export function sampleFiles(language: Language, system: CoordinateSystem): SampleFile[] {
  const { files, control, epsg } = sampleSite(language);
  const [{ name: roadName, road }, design] = [sampleRoad(language), sampleDesign(language)];
  const { names, tin, boundary, cloud } = sampleTerrain(language);
  const drawing = (name: string, format: "dxf" | "landxml", table: FeatureTable): SampleFile => ({
    name,
    write: (sink) =>
      exportLayers({ format, layers: [{ name, table, system, coordinates: "grid" }], language, sink, encodeText }),
  });
  return [
    ...[...files, sampleJob(language, control), samplePhotos(language).targets].map(textFile),
    textFile({ name: roadName + ROAD_ENDING, text: roadText({ ...road, system }) }),
    {
      name: `${names.terrain}.xml`,
      write: (sink) => exportSurface({ format: "landxml", name: names.terrain, tin, system, sink, encodeText }),
    },
    { name: `${names.cloud}.las`, write: (sink) => sink.write(lasBytes(cloud, epsg)) },
    drawing(`${names.pile}.xml`, "landxml", boundary),
    drawing(design.name, "dxf", design.table),
  ];
}

/** What goes into the folder of the sample's photo task: the table of poses, and then the photos. */
export const samplePhotoFiles = (language: Language): SampleFile[] => [
  textFile(samplePhotos(language).poses),
  ...SAMPLE_SHOTS.map(({ name }): SampleFile => ({
    name,
    write: async (sink) => sink.write(await readFile(join(SAMPLE_PHOTO_DIRECTORY, name))),
  })),
];

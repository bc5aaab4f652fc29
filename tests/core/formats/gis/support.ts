import { readFileSync } from "node:fs";
import { readImport } from "#core/formats/import-files.ts";
import { parseSystem } from "#core/geodesy/parse-system.ts";
import { featureAt } from "#core/survey/feature-table.ts";
import { sqlite } from "#server/platform/sqlite-files.ts";
import { sourceOf } from "#tests/core/formats/read/support.ts";

export const fixture = (name: string) => new Uint8Array(readFileSync(`tests/fixtures/gis/${name}`));

/** By name, the main file first. */
export const fixtures = (stem: string, extensions: string) =>
  Object.fromEntries(
    extensions.split(" ").map((extension) => [`${stem}.${extension}`, fixture(`${stem}.${extension}`)]),
  );

const MARKS = { newPart: "| ", newHole: "hole ", arcMiddle: "via " };
const round = (value: number) => Number(value.toFixed(8));
/** East first, as in WKT. */
const pathOf = ({ vertices }) =>
  vertices
    .map(
      ({ east, north, height, join }) => (MARKS[join] ?? "") + [east, north, height ?? []].flat().map(round).join(" "),
    )
    .join(", ");

export async function read(files, { settings = {}, crs, project, footprint }: Options = {}) {
  const { review, layers } = await readImport({
    sources: Object.entries(files).map(([name, content]) => sourceOf(content, { name })),
    settings,
    system: crs && parseSystem(crs),
    project: { system: project ? parseSystem(project) : null, sites: footprint ? [footprint] : [] },
    sqlite,
  });
  const all = layers.map((layer) => ({
    ...layer,
    epsg: layer.placement?.system.epsg,
    types: Object.fromEntries(layer.table.attributes.map(({ name, type }) => [name, type ?? "text"])),
    features: Array.from({ length: layer.table.count }, (_, row) => featureAt(layer.table, row)).map((feature) => ({
      ...feature,
      path: pathOf(feature),
    })),
  }));
  return {
    ...all[0],
    review,
    layers: all,
    refusal: review.refusal?.code,
    questions: review.questions.map(({ code }) => code),
    fixes: review.fixes.map(({ note }) => note.code),
    notes: Object.fromEntries(review.report.notes.map(({ code, params }) => [code, params ?? {}])),
  };
}

interface Options {
  settings?: object;
  crs?: string | null;
  project?: string;
  footprint?: number[] | null;
}

export const kml = (body: string) =>
  `<?xml version="1.0" encoding="UTF-8"?>\n<kml xmlns="http://www.opengis.net/kml/2.2"><Document><name>Site</name>${body}</Document></kml>`;
export const placemark = (body = "", coordinates = "114.3,30.5") =>
  `<Placemark>${body}<Point><coordinates>${coordinates}</coordinates></Point></Placemark>`;

export const mif = (objects: string, system = 'NonEarth Units "m" Bounds (0,0) (1,1)') =>
  `Version 300\nCharset "Neutral"\nCoordSys ${system}\nColumns 0\nData\n${objects}\n`;

export const geojson = (coordinates, crs?: string) =>
  JSON.stringify({
    type: "FeatureCollection",
    features: [{ type: "Feature", properties: {}, geometry: { type: "LineString", coordinates } }],
    crs: crs && { type: "name", properties: { name: crs } },
  });

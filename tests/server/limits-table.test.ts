import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { CREW_LIMITS as crew } from "#core/contract/crew-limits.ts";
import { LIMITS as api, RATE_LIMITS as rate } from "#core/contract/limits.ts";
import { MOST_MEGABYTES as codeSetMegabytes } from "#core/formats/code-sets/read.ts";
import { CAD_LIMITS as cad } from "#core/formats/dxf/read/drawing/limits.ts";
import { PHOTO_LIMITS as photo } from "#core/formats/photos/poses.ts";
import { READ_LIMITS as read } from "#core/formats/read-limits.ts";
import { MOST_MEGABYTES as roadMegabytes } from "#core/formats/road-table/open.ts";
import { MOST_MEGABYTES as tideMegabytes } from "#core/formats/tide/read.ts";
import { BOMB } from "#core/formats/zip/entries.ts";
import { MOST_GROWTH } from "#core/formats/zip/large-entries.ts";
import { MOST_RULES } from "#core/survey/codes/code-set.ts";
import { MOST_PHOTOS } from "#core/survey/photos/rebuild/plan.ts";
import { ROAD_LIMITS as road } from "#core/survey/road/road.ts";
import { MOST_SURFACE_POINTS } from "#core/survey/surface/thin.ts";
import { ARCHIVE_LIMITS as archive } from "#server/archives/limits.ts";

const UNITS = { MB: 2 ** 20, GB: 2 ** 30 };
const megabytes = (...counts: number[]) => counts.map((count) => count * UNITS.MB);
const PAGE = readFileSync("docs/limits.md", "utf8");

/** Of a constant that its file keeps to itself. */
const constantIn = (file: string, name: string) =>
  Number(new RegExp(`const ${name} = (\\d+);`).exec(readFileSync(`server/${file}`, "utf8"))?.[1]);

const IN_CODE: Record<string, number[]> = {
  "An uploaded file": [api.uploadBytes],
  "A JSON body": [api.jsonBodyBytes, api.featureBodyBytes],
  "A name": [api.nameLength],
  "A coordinate system's definition": [api.systemDefinitionLength],
  "A text table, or an instrument's log": [read.textBytes],
  "A line of a text table": [read.lineLength],
  "A KML, GPX, LandXML, GeoJSON, MIF, OBJ or pose file": [read.wholeTextBytes],
  "A FlatGeobuf, a glTF, or a part of a shapefile": [read.binaryBytes],
  "A drawing": megabytes(cad.dxfMegabytes, cad.dwgMegabytes),
  "A photo, and a table of poses": [photo.photoBytes, photo.tableBytes],
  "A code set, a tide table, and a road's table": megabytes(codeSetMegabytes, tideMegabytes, roadMegabytes),
  "A raster": [read.rasterWidth, read.rasterPixels, read.rasterBlockBytes],
  "A photo, a texture or a ground overlay": [read.picturePixels],
  "Overlay pictures in a KMZ": [read.overlayBytes],
  "A backup's manifest, and each edit in it": [archive.textBytes],
  "A table of points": [read.rows, read.columns],
  "A workbook's sheets": [read.sheetCells],
  "Layers in a file": [read.layers],
  "A layer of a GIS file": [read.rows, read.vertices, read.attributeColumns, read.attributeCells],
  "A drawing, with its blocks expanded": [cad.entities, cad.vertices],
  "Block attributes": [cad.attributeColumns, cad.attributeCells],
  "A surface": [read.surfacePoints, MOST_SURFACE_POINTS],
  "A model, and a tileset": [read.meshTriangles, read.tiles],
  "Images in a TIFF": [read.tiffImages],
  Photos: [photo.photos, MOST_PHOTOS],
  "A road": [road.rows, road.profiles, road.templates, road.parts, road.length],
  "Stakes in a list": [road.stakes],
  "Codes, control points, and tide readings": [MOST_RULES, api.controlPoints, api.tideReadings],
  "Features in one edit": [api.changesPerEdit],
  "Points in one conversion": [api.transformPoints],
  "A page of a list": [api.pageSize],
  "Devices and warnings in a workspace": [crew.devices, crew.warnings],
  "Positions in one request": [crew.positionsAtOnce],
  "XML, JSON and geometries, in a file or a request": [read.depth],
  "Blocks of a drawing": [cad.blockDepth],
  Folders: [api.folderDepth, archive.folderDepth],
  "XML entities": [],
  "A zip or a KMZ, with the KMZs in it": [read.unpackedBytes, read.zipEntries],
  "One file of a zip, a KMZ or a workbook": [BOMB.bytes, BOMB.ratio],
  "Results in an OpenDroneMap zip": [read.unpackedBytes, MOST_GROWTH],
  "A workbook": [read.workbookBytes],
  "A backup": [archive.expansionBytes, archive.expansionRatio, archive.parts],
  "Calls of the API": [rate.calls],
  "Wrong passwords at sign-in": [rate.attempts, rate.wrongPasswordsPerCaller],
  "Wrong current passwords": [rate.attempts],
  "Sign-ups, and invalid reset links": [rate.attempts],
  "Requests for a reset mail": [rate.resetMailsPerAddress, rate.attempts],
  "Unfinished sign-ons at a provider": [constantIn("accounts/provider-routes.ts", "UNFINISHED_VISITS_PER_CALLER")],
  "Wrong passwords of a share link": [rate.attempts, rate.guessesPerLink],
  "Wrong invitation codes": [rate.attempts, constantIn("groups/joining.ts", "GUESSES_PER_ADDRESS")],
  "Requests for a SIM update": [constantIn("public-pages/routes.ts", "SUBMISSIONS_PER_CALLER")],
  "Positions of one device": [crew.positionsInMinute],
};

const figuresIn = (cell: string) =>
  [...cell.matchAll(/\b(\d+(?:,\d{3})*)(?: (MB|GB))?/g)].map(
    ([, digits, unit]) => Number(digits.replaceAll(",", "")) * (UNITS[unit] ?? 1),
  );

it("states in docs/limits.md the limits that the code has", () => {
  const rows = PAGE.split("\n").filter((line) => line.startsWith("|"));
  const stated = rows.slice(2).map((row) => row.split("|").map((cell) => cell.trim()));
  expect(stated.map(([, , subject, limit]) => [subject, figuresIn(limit)])).toEqual(Object.entries(IN_CODE));
  expect(PAGE).toContain(`within ${rate.minutes} minutes`);
});

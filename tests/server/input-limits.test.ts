import { constants, deflateRawSync, deflateSync } from "node:zlib";
import { strToU8, unzipSync, zipSync } from "fflate";
import { afterAll, beforeAll, expect, it } from "vitest";
import { LANGUAGES } from "#core/contract/languages.ts";
import { translate } from "#core/contract/translator.ts";
import { block, dxf, LINE } from "#tests/core/formats/cad/support.ts";
import { kml, placemark } from "#tests/core/formats/gis/support.ts";
import { dronePhoto } from "#tests/core/formats/photos/support.ts";
import { workbook } from "#tests/core/formats/read/support.ts";
import { MTL, objOf, PNG, ROOF } from "#tests/core/formats/terrain/support.ts";
import { photoRun } from "./support/photos.ts";
import { TestServer } from "./support/test-server.ts";

const MIB = 2 ** 20;
/** Less than what the packed inputs below would unpack to. */
const environment = { JOB_MEMORY_MB: "320", JOB_TIMEOUT_SECONDS: "60" };

let server: TestServer;
beforeAll(async () => void (server = await TestServer.start({ environment })));
afterAll(() => server.remove());

const many = <T>(length: number, make: (nth: number) => T) => Array.from({ length }, (_, nth) => make(nth));

/** A deflate stream of so many megabytes of zeros, made without holding them. */
function zeros(megabytes: number): Buffer {
  const one = deflateRawSync(Buffer.alloc(MIB), { finishFlush: constants.Z_FULL_FLUSH });
  return Buffer.concat([...many(megabytes, () => one), deflateRawSync("")]);
}

/** A zip whose last file unpacks to `megabytes`, and says that it unpacks to `stated` bytes. */
function bomb(name: string, megabytes: number, stated = megabytes * MIB, others = {}): Buffer {
  const zip = Buffer.from(zipSync({ ...others, [name]: [zeros(megabytes), { level: 0 }] }));
  const entry = zip.lastIndexOf("PK\x01\x02");
  zip.writeUInt16LE(8, entry + 10);
  zip.writeUInt32LE(stated, entry + 24);
  return zip;
}

const BOOK = unzipSync(
  workbook({
    Points: [
      ["Name", "Northing", "Easting", "Elevation"],
      ["A", 3362400.12, 541200.5, 21],
    ],
  }),
);
const SHEET = "xl/worksheets/sheet1.xml";
const bookWith = (xml: string) => zipSync({ ...BOOK, [SHEET]: strToU8(xml) });

/** Of one deflated strip of heights, in EPSG:4547. `next` is the offset of the next image, and the first is at 8. */
function tiff({ width = 4, height = 4, strip = deflateSync(Buffer.alloc(64)), next = 0 }): Buffer {
  const doubles = Buffer.from(Float64Array.of(1, 1, 0, 0, 0, 0, 541_200, 3_362_400, 0).buffer);
  const keys = Buffer.from(Uint16Array.of(1, 1, 0, 2, 1024, 0, 1, 1, 3072, 0, 1, 4547).buffer);
  const [SHORT, LONG, DOUBLE, DATA_AT] = [3, 4, 12, 256];
  const tags = [
    [256, LONG, 1, width],
    [257, LONG, 1, height],
    [258, SHORT, 1, 32],
    [259, SHORT, 1, 8],
    [262, SHORT, 1, 1],
    [273, LONG, 1, DATA_AT + doubles.length + keys.length],
    [277, SHORT, 1, 1],
    [278, LONG, 1, height],
    [279, LONG, 1, strip.length],
    [339, SHORT, 1, 3],
    [33_550, DOUBLE, 3, DATA_AT],
    [33_922, DOUBLE, 6, DATA_AT + 24],
    [34_735, SHORT, 12, DATA_AT + doubles.length],
  ];
  const head = Buffer.alloc(DATA_AT);
  head.write("II*\0\x08");
  let at = head.writeUInt16LE(tags.length, 8);
  for (const [tag, type, count, value] of tags)
    at = head.writeUInt32LE(value, head.writeUInt32LE(count, head.writeUInt16LE(type, head.writeUInt16LE(tag, at))));
  head.writeUInt32LE(next, at);
  return Buffer.concat([head, doubles, keys, strip]);
}

const insert = (name: string) => `0 INSERT|2 ${name}|10 0|20 0`;
/** Each block holds `copies` of the one below it. */
const nestedBlocks = (levels: number, copies: number) =>
  dxf([insert(`B${levels}`)], {
    blocks: [
      block("B0", LINE),
      ...many(levels, (nth) => block(`B${nth + 1}`, ...many(copies, () => insert(`B${nth}`)))),
    ],
  });

const ENTITIES = `<!DOCTYPE a [<!ENTITY e0 "ha">${many(9, (nth) => `<!ENTITY e${nth + 1} "${`&e${nth};`.repeat(10)}">`).join("")}]>`;
const DEEP_XML = "<a>".repeat(500_000);
const DEEP_JSON = "[".repeat(2_000_000);
const FEATURE = strToU8('{"type":"Point","coordinates":[114.3,30.5]}');
const WIDE_ROW = `${"1.5,".repeat(501)}\n`;

const CASES: [name: string, code: string, make: () => string | Uint8Array][] = [
  ["endless.csv", "lineTooLong", () => `A,3362400.1,541200.5,21\nB,3362401.1,541201.5,${"1".repeat(MIB)}`],
  ["wide.csv", "tooManyColumns", () => WIDE_ROW.repeat(5)],
  ["deep.kml", "nestedTooDeep", () => `<kml>${DEEP_XML}`],
  ["deep.gpx", "nestedTooDeep", () => `<gpx>${DEEP_XML}`],
  ["deep.xml", "nestedTooDeep", () => `<LandXML>${DEEP_XML}`],
  ["deep.xlsx", "nestedTooDeep", () => bookWith(DEEP_XML)],
  ["deep.geojson", "nestedTooDeep", () => `{"type":"Feature","properties":${DEEP_JSON}`],
  ["deep.gltf", "nestedTooDeep", () => `{"asset":{"version":"2.0"},"extras":${DEEP_JSON}`],
  ["entities.kml", "xmlEntities", () => `${ENTITIES}<kml>&e9;</kml>`],
  ["entities.xlsx", "xmlEntities", () => bookWith(`${ENTITIES}<worksheet>&e9;</worksheet>`)],
  ["ratio.kmz", "zipBomb", () => bomb("doc.kml", 400)],
  ["large.zip", "zipTooLarge", () => bomb("a.shp", 1100, undefined, { "a.shx": FEATURE, "a.dbf": FEATURE })],
  ["understated.zip", "fileDamaged", () => bomb("a.kml", 400, 1000)],
  ["entries.zip", "zipTooManyEntries", () => Buffer.from(`504b05060000000051c351c3${"00".repeat(10)}`, "hex")],
  ["layers.zip", "tooManyLayers", () => zipSync(Object.fromEntries(many(201, (nth) => [`${nth}.geojson`, FEATURE])))],
  ["large.xlsx", "workbookTooLarge", () => bomb("xl/more.xml", 400, undefined, BOOK)],
  ["understated.xlsx", "damagedWorkbook", () => bomb("xl/more.xml", 400, 1000, BOOK)],
  ["sparse.xlsx", "sheetTooLarge", () => bookWith('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>')],
  ["deep.dxf", "cadBlocksTooDeep", () => nestedBlocks(65, 1)],
  ["multiplied.dxf", "cadTooManyEntities", () => nestedBlocks(9, 10)],
  ["wide.tif", "terrain.rasterTooLarge", () => tiff({ width: 200_001 })],
  ["strip.tif", "terrain.tiffOneStrip", () => tiff({ width: 20_000, height: 20_000 })],
  ["loop.tif", "terrain.tiffTooManyImages", () => tiff({ next: 8 })],
  ["packed.tif", "fileDamaged", () => tiff({ strip: Buffer.concat([Buffer.of(0x78, 0x9c), zeros(400)]) })],
  ["altered.tif", "fileDamaged", () => tiff({ strip: deflateSync(Buffer.alloc(64), { level: 0 }).fill(1, 20, 21) })],
];

async function imported(name: string, content: string | Uint8Array, epsg = 4547) {
  const project = await server.admin.createProject(name, epsg);
  return server.admin.importFile(project.id, name, content);
}

function expectTranslated({ code, params }: { code: string; params?: Record<string, string | number> }) {
  const texts = LANGUAGES.map(({ key }) => translate(key, `notes.${code}`, params));
  expect(new Set(texts).size).toBe(3);
  expect(texts.join()).not.toMatch(/\{\{|notes\./);
}

it.each(CASES)("refuses %s as %s, within a job's memory and time", async (name, code, make) => {
  const { status, reasons } = await imported(name, make());
  expect([status, reasons[0]?.code]).toEqual(["refused", code]);
  expectTranslated(reasons[0]);
});

it("reads the TIFF of these tests when nothing is wrong with it", async () => {
  expect(await imported("sound.tif", tiff({}))).toMatchObject({ status: "done" });
});

it("reads a workbook without unpacking what is attached to it", async () => {
  const { status } = await imported("attached.xlsx", bomb("xl/media/a.bmp", 1000, undefined, BOOK));
  expect(status).toBe("done");
});

const VAST_PNG = Buffer.from(PNG).fill(Buffer.of(0, 0, 0x80, 0), 16, 24);
const OVERLAY = `<GroundOverlay><Icon><href>a.png</href></Icon>
  <LatLonBox><north>30.6</north><south>30.5</south><east>114.4</east><west>114.3</west></LatLonBox></GroundOverlay>`;

it.each([
  ["overlay.kmz", "overlayTooManyPixels", { "doc.kml": strToU8(kml(OVERLAY + placemark())), "a.png": VAST_PNG }],
  [
    "model.zip",
    "terrain.texturesTooLarge",
    { "roof.obj": strToU8(objOf(ROOF)), "roof.mtl": strToU8(MTL), "textures/Roof 1.png": VAST_PNG },
  ],
])("leaves a picture of a billion pixels out of %s, and says so", async (name, code, files) => {
  const note = (await imported(name, zipSync(files))).report.notes.find((each) => each.code === code);
  expect(note).toMatchObject({ params: { limit: 250_000_000 } });
  expectTranslated(note);
});

it("does not decode a photo of a billion pixels, and says so", async () => {
  const vast = Buffer.from(await dronePhoto(0));
  const frame = vast.lastIndexOf("ffc0", -1, "hex");
  vast.fill(Buffer.of(0x80, 0), frame + 5, frame + 9);
  const { id: projectId } = await server.admin.createProject("Flight", 4547);
  const { id: folderId } = await server.admin.call("createFolder", { body: { parentId: projectId, name: "Photos" } });
  await server.admin.upload(folderId, "a.jpg", vast);
  const { notes } = await photoRun(server.admin, { projectId, folderId });
  const note = notes.find(({ code }) => code === "poses.picturesTooLarge");
  expect(note).toMatchObject({ params: { names: "a.jpg", limit: 250_000_000 } });
  expectTranslated(note);
});

import { zipSync } from "fflate";
import fc from "fast-check";
import { expect, it } from "vitest";
import { fixture, fixtures, geojson, kml, mif, placemark, read } from "./support.ts";

const KML = kml(
  `<Style id="s"><LineStyle><color>ff0000ff</color></LineStyle></Style><Folder><name>F</name>${placemark("<name>A</name><styleUrl>#s</styleUrl>")}
   <Placemark><gx:Track><when>2024-05-17</when><gx:coord>1 2 3</gx:coord></gx:Track></Placemark></Folder>`,
);
const GPX =
  '<gpx><wpt lat="1" lon="2"><ele>3</ele></wpt><trk><trkseg><trkpt lat="1" lon="2"/><trkpt lat="1" lon="3"/></trkseg></trk></gpx>';
const GEOJSON = geojson(
  [
    [1, 2],
    [3, 4],
  ],
  "EPSG:4326",
);
const PLOTS = fixtures("plots", "shp dbf shx prj");

/** With the size in its directory changed. */
function zipClaiming(size: number, content: Uint8Array) {
  const zip = Buffer.from(zipSync({ "doc.kml": content }));
  zip.writeUInt32LE(size, zip.lastIndexOf("PK\x01\x02") + 24);
  return zip;
}
const withWord = (bytes: Uint8Array, at: number, value: number) => {
  const copy = Buffer.from(bytes);
  copy.writeInt32LE(value, at);
  return copy;
};

it.each([
  ["xmlEntities", { "a.kml": '<!DOCTYPE kml [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]><kml>&b;</kml>' }],
  ["xmlEntities", { "a.gpx": '<!DOCTYPE gpx [<!ENTITY a SYSTEM "other.txt">]><gpx>&a;</gpx>' }],
  ["nestedTooDeep", { "a.kml": kml("<Folder>".repeat(100_000)) }],
  ["nestedTooDeep", { "a.geojson": `{"type":"Point","coordinates":${"[".repeat(100_000)}` }],
  ["textCutShort", { "a.kml": KML.slice(0, -40) }],
  ["textCutShort", { "a.gpx": GPX.slice(0, -8) }],
  ["textCutShort", { "a.geojson": GEOJSON.slice(0, -1) }],
  ["textCutShort", { "a.mif": mif("Pline 2000000000\n1 2") }],
  ["badXml", { "a.kml": KML.replace("</name>", "</nome>") }],
  ["badJson", { "a.geojson": GEOJSON.replace("[3", "[[],,3") + "]" }],
  ["mifUnexpected", { "a.mif": mif("Point 1 x") }],
  ["notThisFormat", { "a.kml": GPX }],
  ["notThisFormat", { "a.gpkg": KML }],
  ["notGeoJson", { "a.json": '{"name":"settings"}' }],
  ["noFeaturesRead", { "a.kml": kml("") }],
  ["zipBomb", { "a.kmz": zipClaiming(400 * 2 ** 20, new Uint8Array(2 ** 20)) }],
  ["zipTooLarge", { "a.zip": zipClaiming(2 ** 31, new Uint8Array(10)) }],
  ["fileDamaged", { "a.kmz": zipClaiming(100, new Uint8Array(2 ** 20)) }],
  [
    "fileDamaged",
    {
      "a.kmz": Buffer.from(
        Buffer.from(zipSync({ "doc.kml": Buffer.from(KML) }, { level: 0 }))
          .toString("latin1")
          .replace("114.3", "115.3"),
        "latin1",
      ),
    },
  ],
  ["zipCutShort", { "a.zip": zipSync(PLOTS).subarray(0, -30) }],
  ["zipHoldsNoMaps", { "a.zip": zipSync({ "a.pdf": new Uint8Array(1), "a.json": Buffer.from("{}") }) }],
  ["fileCutShort", { ...PLOTS, "plots.shp": PLOTS["plots.shp"].subarray(0, -12) }],
  ["fileCutShort", { ...PLOTS, "plots.dbf": withWord(PLOTS["plots.dbf"], 4, 2 ** 31 - 1) }],
  ["fileDamaged", { ...PLOTS, "plots.shp": withWord(PLOTS["plots.shp"], 148, 2 ** 31 - 1) }],
  ["fileCutShort", { "a.fgb": fixture("marks.fgb").subarray(0, -1) }],
  ["fileCutShort", { "a.gpkg": fixture("site.gpkg").subarray(0, -1) }],
  ["fileDamaged", { "a.gpkg": fixture("site.gpkg").subarray(0, -8192) }],
])("refuses with %s (%#)", async (code, files) => {
  expect((await read(files)).refusal).toBe(code);
});

const SAMPLES = {
  kml: { "a.kml": KML },
  kmz: { "a.kmz": zipSync({ "doc.kml": Buffer.from(KML) }, { mtime: "2024-05-17" }) },
  gpx: { "a.gpx": GPX },
  geojson: { "a.geojson": GEOJSON },
  mif: fixtures("plots", "mif mid"),
  curvedMif: {
    "a.mif": mif('Arc 0 0 20 30 10 90\nRoundRect 0 0 9 9 2\nText "a" 0 0 1 1 Angle 5\nCollection 1\nEllipse 0 0 2 2'),
  },
  wkt: { "a.csv": 'WKT,name\n"GEOMETRYCOLLECTION (POINT Z (1 2 3),POLYGON ((0 0,1 0,1 1,0 0)))",a\n' },
  shapefile: PLOTS,
  multipatch: fixtures("roof", "shp dbf"),
  zip: { "a.zip": zipSync(PLOTS, { mtime: "2024-05-17" }) },
  flatgeobuf: fixtures("curves", "fgb"),
  indexedFlatgeobuf: fixtures("plots", "fgb"),
  geopackage: fixtures("site", "gpkg"),
};

const BYTES = fc.oneof(fc.nat(255), fc.constantFrom(0, 0x7f, 0x80, 0xff, ...Buffer.from('<>"[]{},9e- \n')));
const DAMAGE = fc.record({
  part: fc.nat(),
  changes: fc.array(fc.tuple(fc.noBias(fc.nat()), BYTES), { maxLength: 6 }),
  cut: fc.option(fc.noBias(fc.nat()), { freq: 2 }),
});

it.each(Object.keys(SAMPLES))("gives a refusal or sound features for any cut or altered %s", async (name) => {
  const files = SAMPLES[name];
  expect((await read(files)).refusal).toBeUndefined();
  const property = fc.asyncProperty(DAMAGE, async ({ part, changes, cut }) => {
    const victim = Object.keys(files)[part % Object.keys(files).length];
    const bytes = Buffer.from(files[victim]);
    // Most of a database is empty pages, where a change would test nothing.
    const places = [...bytes.keys()].filter((at) => bytes.length < 10_000 || bytes[at] !== 0);
    for (const [at, byte] of changes) bytes[places[at % places.length]] = byte;
    const { refusal, layers } = await read({
      ...files,
      [victim]: cut === null ? bytes : bytes.subarray(0, cut % bytes.length),
    });
    expect(refusal === undefined).toBe(layers.length > 0);
    for (const { table } of layers) expect([...table.north, ...table.east].every(Number.isFinite)).toBe(true);
  });
  await fc.assert(property, { seed: 4, numRuns: name === "geopackage" ? 60 : 150 });
});

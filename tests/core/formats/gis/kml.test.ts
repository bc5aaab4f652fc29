import { zipSync } from "fflate";
import iconv from "iconv-lite";
import { expect, it } from "vitest";
import { look } from "#core/contract/schemas/layers.ts";
import { kml, placemark, read } from "./support.ts";

const readKml = (body: string) => read({ "site.kml": kml(body) });
const ring = (coordinates: string) => `<LinearRing><coordinates>${coordinates}</coordinates></LinearRing>`;
const PNG = Buffer.from("\x89PNG\r\n", "latin1");

it("makes groups of folders, and hides those that show nothing", async () => {
  const { features, hiddenGroups } = await readKml(
    `${placemark()}<Folder><name>A/B</name><Folder>${placemark()}<name>Late</name></Folder></Folder>
     <Folder><name>Off</name><visibility>0</visibility>${placemark()}</Folder>`,
  );
  expect([features.map((each) => each.look?.group), hiddenGroups]).toEqual([[undefined, "A∕B/Late", "Off"], ["Off"]]);
});

it("follows style maps, whether they come before or after, and a placemark's own style", async () => {
  const { features } = await readKml(
    `<Placemark><styleUrl>#map</styleUrl><Style><LineStyle><width>4</width></LineStyle></Style><MultiGeometry>
       <Point><coordinates>1,1</coordinates></Point>
       <Polygon><outerBoundaryIs>${ring("0,0 4,0 4,4")}</outerBoundaryIs><innerBoundaryIs>${ring("2,1 3,1 3,2 2,1")}</innerBoundaryIs></Polygon>
     </MultiGeometry></Placemark>${placemark("<styleUrl>#loop</styleUrl>", "1,1")}
     <StyleMap id="loop"><Pair><key>normal</key><styleUrl>#loop</styleUrl></Pair></StyleMap>
     <StyleMap id="map"><Pair><key>highlight</key><styleUrl>#other</styleUrl></Pair><Pair><key>normal</key><styleUrl>#s</styleUrl></Pair></StyleMap>
     <Style id="s"><IconStyle><color>ff00ff00</color></IconStyle><LineStyle><color>ff0000FF</color></LineStyle><PolyStyle><color>80ff0000</color></PolyStyle></Style>`,
  );
  expect(features.map((each) => each.look)).toEqual([
    { colour: "#00ff00" },
    { colour: "#ff0000", weight: 1.06, fill: "#0000ff80" },
    undefined,
  ]);
  expect(features[1].path).toBe("0 0, 4 0, 4 4, 0 0, hole 2 1, 3 1, 3 2, 2 1");
});

it.each([
  ["absolute", "0", "1 2 0", {}],
  ["clampToGround", "25", "1 2", {}],
  ["relativeToGround", "25", "1 2", { relativeAltitude: "25" }],
  ["", "0", "1 2", {}],
  ["", "25", "1 2 25", {}],
])("with the mode “%s” and the altitude %s gives %s", async (mode, altitude, path, attributes) => {
  const { features } = await readKml(
    `<Placemark><Point><altitudeMode>${mode}</altitudeMode><coordinates>1,2,${altitude}</coordinates></Point></Placemark>`,
  );
  expect([features[0].path, features[0].attributes]).toEqual([path, attributes]);
});

it.each([
  "114.1, 30.1\n\t114.2 ,30.2 114.3,30.3",
  "114.1,30.1,0,114.2,30.2,0,114.3,30.3,0",
  "114.1,30.1,114.2,30.2,114.3,30.3,",
])("reads the tuples %j", async (text) => {
  const { features } = await readKml(
    `<Placemark><LineString><coordinates>${text}</coordinates></LineString></Placemark>`,
  );
  expect(features[0].path).toBe("114.1 30.1, 114.2 30.2, 114.3 30.3");
});

it.each(["114,3,30,5", "37,6,45,7", "37,6,55,7,0", "37,6,55,7,150,5", "114.3", "east,north"])(
  "does not guess at the position %s",
  async (text) => {
    const { table, notes } = await readKml(placemark() + placemark("", text));
    expect([table.count, notes.badCoordinates]).toEqual([1, { count: 1, record: 2 }]);
  },
);

it("keeps a track's times, and passes over its gaps", async () => {
  const track = (...steps) =>
    `<gx:Track>${steps.map(([when, at]) => `<when>2024-05-17T08:0${when}:00Z</when><gx:coord>${at}</gx:coord>`).join("")}</gx:Track>`;
  const { features, types } = await readKml(
    `<Placemark><gx:MultiTrack><altitudeMode>absolute</altitudeMode>${track([0, "1 2 0"], [1, ""], [2, "1.1 2 5"])}${track([3, "1.2 2 6"], [4, "1.3 2 7"])}</gx:MultiTrack></Placemark>`,
  );
  expect(features[0].path).toBe("1 2 0, 1.1 2 5, | 1.2 2 6, 1.3 2 7");
  expect(features[0].attributes.times.match(/\d(?=:00Z)/g)).toEqual(["0", "2", "3", "4"]);
  expect([features[0].attributes.end, types.time]).toEqual(["2024-05-17T08:04:00Z", "date"]);
});

it("keeps extended data, and a description as it was written", async () => {
  const { features, types } = await readKml(
    `<Schema id="s"><SimpleField name="depth" type="double"/></Schema>` +
      placemark(`<name>Smith & Sons</name><description>a <b>bold</b> one</description><TimeStamp><when>2024-05-17</when></TimeStamp><ExtendedData>
        <Data name="code"><value>MH</value></Data><Data name="name"><value>Other</value></Data>
        <SchemaData schemaUrl="#s"><SimpleData name="depth">1.50</SimpleData></SchemaData></ExtendedData>`),
  );
  expect(features[0]).toMatchObject({ name: "Smith & Sons", code: "MH" });
  expect(features[0].attributes).toEqual({
    description: "a <b>bold</b> one",
    time: "2024-05-17",
    name_2: "Other",
    depth: "1.50",
  });
  expect(types).toMatchObject({ depth: "number", time: "date" });
});

it.each([
  ["gbk", "GB2312"],
  ["gbk", "UTF-8"],
  ["utf16", "UTF-16"],
  ["utf8", "UTF-16"],
])("reads %s that calls itself %s", async (encoding, declared) => {
  const text = kml(placemark("<name>道路中心线控制点</name>")).replace("UTF-8", declared);
  expect((await read({ "a.kml": iconv.encode(text, encoding) })).features[0].name).toBe("道路中心线控制点");
});

it("takes a KMZ's pictures and linked documents, and only counts what lies elsewhere", async () => {
  const overlay = (href, place) => `<GroundOverlay><Icon><href>${href}</href></Icon>${place}</GroundOverlay>`;
  const box = (rotation) =>
    `<LatLonBox><north>61</north><south>59</south><east>14</east><west>6</west><rotation>${rotation}</rotation></LatLonBox>`;
  const link = (href) => `<NetworkLink><Link><href>${href}</href></Link></NetworkLink>`;
  const doc = kml(
    overlay("files/my%20plan.PNG", box(90)) +
      overlay("files/my plan.png", "<gx:LatLonQuad><coordinates>1,1 2,1 2,2 1,3</coordinates></gx:LatLonQuad>") +
      overlay("https://maps.example.test/a.png", box(0)) +
      overlay("script.png", box(0)) +
      `${link("more/part.kml")}${link("https://maps.example.test/a.kml")}<ScreenOverlay/>`,
  );
  const part = Buffer.from(kml(placemark("<name>Linked</name>") + link("../doc.kml")));
  const files = {
    "more/part.kml": part,
    "doc.kml": Buffer.from(doc),
    "files/my plan.png": PNG,
    "script.png": Buffer.from("<svg/>"),
  };
  const { features, notes } = await read({ "a.kmz": zipSync(files) });
  const image = "data:image/png;base64,iVBORw0K";
  expect(features.map((each) => each.look && look.parse(each.look).image)).toEqual([
    image,
    image,
    undefined,
    undefined,
    undefined,
  ]);
  // At 60° north the box is 4° of latitude wide and 2° tall. A quarter turn takes its bottom left to the bottom right.
  expect(features[0].path).toBe("12 58, 12 62, 8 62, 8 58, 12 58");
  expect([features[1].path, features[4].name]).toEqual(["1 1, 2 1, 2 2, 1 3, 1 1", "Linked"]);
  const counted = ["overlayImageMissing", "overlayImageUnusable", "networkLinks", "screenOverlays"];
  expect(counted.map((code) => notes[code].count)).toEqual([1, 1, 1, 1]);
});

import { unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { translate } from "#core/contract/translator.ts";
import { FORMATS } from "#core/formats/registry.ts";
import { ARC, AREA, EAST, everyShape, LINE, NORTH, POINT, shapeLayer, square, TEXT } from "./shapes.ts";
import { csvRows, elementsOf, exported, xmlTree } from "./support.ts";

const inGrid = async (layer) => JSON.parse((await exported("geojson", [layer], { legacyCrs: true })).text);
const turning = (ring) =>
  Math.sign(ring.slice(1).reduce((sum, [x, y], i) => sum + (ring[i][0] - x) * (ring[i][1] + y), 0));
const PICTURE = { shape: "area", at: square(0, 0, 1), look: { image: "data:image/png;base64,AQID" } };
const inDegrees = (features) => shapeLayer(features, { system: "4326", origin: [114, 30] });

describe("GeoJSON", () => {
  test("has outer rings anticlockwise and holes clockwise, typed values and styles", async () => {
    const { crs, features } = await inGrid(everyShape());
    expect(crs.properties.name).toBe("urn:ogc:def:crs:EPSG::4547");
    expect(features[2].geometry.coordinates.map((rings) => rings.map(turning))).toEqual([[1, -1], [1]]);
    expect(features[0].properties).toMatchObject({
      depth: 1.25,
      count: 7,
      seen: "2024-02-29",
      "marker-color": "#ff0000",
    });
    expect(features[2].properties).toMatchObject({
      depth: null,
      group: "宗地",
      fill: "#00ff00",
      "fill-opacity": 0.502,
    });
    expect(features[4]).toMatchObject({
      geometry: { coordinates: [EAST + 70, NORTH + 70, 0.5] },
      properties: { text_size: 2, text_angle: 90 },
    });
  });

  test.each([0.5, 50, 5000])("has chords within a millimetre of an arc of radius %d", async (radius) => {
    const at = [
      [-radius, 0],
      [0, radius, null, "arcMiddle"],
      [radius, 0],
    ];
    const line = (await inGrid(shapeLayer([{ shape: "arc", at }]))).features[0].geometry.coordinates;
    const sags = line
      .slice(1)
      .map(([x, y], i) => radius - Math.hypot((x + line[i][0]) / 2 - EAST, (y + line[i][1]) / 2 - NORTH));
    expect(Math.max(...sags.map(Math.abs))).toBeLessThan(0.001);
  });

  test("gives a vertex with no height no third number", async () => {
    const { text, codes } = await exported("geojson", [
      inDegrees([
        {
          shape: "line",
          at: [
            [0, 0, 5],
            [1, 1],
          ],
        },
      ]),
    ]);
    expect([JSON.parse(text).features[0].geometry.coordinates, codes]).toEqual([
      [
        [114, 30, 5],
        [115, 31],
      ],
      ["exportMixedHeights"],
    ]);
  });

  test("keeps a line across the 180th meridian short", async () => {
    const layer = shapeLayer(
      [
        {
          shape: "line",
          at: [
            [810_000, 8_140_000],
            [830_000, 8_140_000],
          ],
        },
      ],
      { system: "32760", origin: [0, 0] },
    );
    const [[from], [to]] = JSON.parse((await exported("geojson", [layer])).text).features[0].geometry.coordinates;
    expect([from < 180, to > 180, to - from < 0.2]).toEqual([true, true, true]);
  });

  test("writes a number column as text when a value is no number", async () => {
    const layer = shapeLayer([{ ...POINT, attributes: { depth: "n/a" } }], { columns: { depth: "number" } });
    expect((await inGrid(layer)).features[0].properties.depth).toBe("n/a");
  });
});

describe("tables", () => {
  test("CSV gives shapes a WKT column, and no position that would pass for a point", async () => {
    const [heading, point, line] = csvRows(
      (await exported("csv", [shapeLayer([POINT, LINE], { origin: [0, 0] })])).text,
    );
    expect(heading).toEqual(["Name", "Northing", "Easting", "Elevation", "Code", "group", "colour", "WKT"]);
    expect(point).toEqual([
      "控制点1",
      "20.5",
      "10.123456789",
      "21.5",
      "Репер",
      "Опора",
      "#ff0000",
      "POINT Z (10.123456789 20.5 21.5)",
    ]);
    expect(line).toEqual([
      "Бордюр",
      "",
      "",
      "",
      "",
      "Roads/Kerbs",
      "#123456",
      "MULTILINESTRING Z ((0 0 1,30 0 2,30 40 3.5),(50 0 4,60 0 5))",
    ]);
  });

  test("chosen columns hold points alone, and refuse a layer with none", async () => {
    const layout = { columns: ["name", "north", "east"] };
    const { count, note } = await exported("csv", [everyShape()], { layout });
    expect([count, note("exportShapesLeftOut").count]).toEqual([1, 4]);
    await expect(exported("cass", [shapeLayer([LINE])])).rejects.toMatchObject({ code: "exportNoPoints" });
  });
});

describe("Shapefile", () => {
  const partsOf = async (layers) => {
    const result = await exported("shapefile", layers);
    return { ...result, files: unzipSync(result.bytes) };
  };

  test("has a file for each type, with heights or without, under legal names", async () => {
    const flat = { shape: "point", at: [[1, 1]] };
    const { files } = await partsOf([
      shapeLayer([POINT, flat, LINE], { name: "a/b" }),
      shapeLayer([AREA], { name: "地块" }),
    ]);
    expect(
      Object.keys(files)
        .filter((name) => name.endsWith(".prj"))
        .sort(),
    ).toEqual(["a_b_lines.prj", "a_b_points.prj", "a_b_points_2d.prj", "地块.prj"]);
  });

  test("has outer rings clockwise", async () => {
    const { files } = await partsOf([shapeLayer([{ shape: "area", at: square(0, 0, 1) }], { origin: [0, 0] })]);
    // 100 bytes of header, 8 of the record's, then its type, box, two counts and one part.
    expect([...new Float64Array(files["Site.shp"].slice(156).buffer)]).toEqual([0, 0, 0, 1, 1, 1, 1, 0, 0, 0]);
  });

  test("cuts names and texts between characters, and says so", async () => {
    const columns = { "Глубина 1": "text", "Глубина 2": "text", "2nd": "text" };
    const { files, note } = await partsOf([
      shapeLayer([{ ...POINT, attributes: { "2nd": "点".repeat(100) } }], { columns }),
    ]);
    expect(note("exportShapefileFieldsRenamed").names).toBe("Глубина 1 → Глуби, Глубина 2 → Глуб_2, 2nd → F2nd");
    expect(note("exportShapefileTextCut").count).toBe(1);
    expect(new TextDecoder().decode(files["Site.dbf"])).toContain(`${"点".repeat(84)}  `);
  });
});

describe("KML", () => {
  test("has groups as nested folders, and their looks as styles", async () => {
    const { text } = await exported("kml", [shapeLayer([LINE, AREA])]);
    const tree = (parent) => elementsOf(parent, "Folder").map((folder) => [folder.children[0].text, ...tree(folder)]);
    expect(tree(xmlTree(text))).toEqual([["Site", ["Roads", ["Kerbs"]], ["宗地"]]]);
    expect(text).toContain("<LineStyle><color>ff563412</color><width>1.32</width>");
    expect(text).toContain("<PolyStyle><color>8000ff00</color>");
  });

  test("says that it lacks a picture, which KMZ holds", async () => {
    expect((await exported("kml", [inDegrees([PICTURE])])).codes).toEqual(["exportPicturesLeftOut"]);
    const files = unzipSync((await exported("kmz", [inDegrees([PICTURE])])).bytes);
    const [overlay] = elementsOf(xmlTree(new TextDecoder().decode(files["doc.kml"])), "GroundOverlay");
    expect([...files[elementsOf(overlay, "href")[0].text]]).toEqual([1, 2, 3]);
    expect(elementsOf(overlay, "LatLonBox")[0].children.map(({ text }) => Number(text))).toEqual([31, 30, 115, 114]);
  });
});

test.each(FORMATS.filter(({ loadWriter }) => loadWriter).map(({ id }) => id))(
  "%s has a whole text for each loss in every language",
  async (format) => {
    const odd = [
      { ...POINT, attributes: { "a long name": "x".repeat(300), photo: "a.jpg#0123456789abcdef", when: "soon" } },
      {
        shape: "point",
        at: [
          [1, 1],
          [2, 2],
        ],
      },
      {
        shape: "line",
        at: [
          [0, 0, 1],
          [1, 1],
        ],
      },
      { shape: "line", at: [] },
      { ...ARC, at: ARC.at.map(([east, north, , join], i) => [east, north, i, join]) },
      LINE,
      AREA,
      TEXT,
      PICTURE,
    ];
    const columns = { "a long name": "text", photo: "photo", when: "date" };
    const { notes } = await exported(format, [shapeLayer(odd, { columns }), shapeLayer([POINT], { name: "gpkg/1" })]);
    expect(notes.length).toBeGreaterThan(2);
    for (const language of ["en-US", "zh-CN", "ru-RU"])
      for (const { code, params } of notes)
        expect(translate(language, `notes.${code}`, params)).not.toMatch(/^notes\.|{{/);
  },
);

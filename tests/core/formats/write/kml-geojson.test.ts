import { describe, expect, test } from "vitest";
import { vectors } from "#tests/core/geodesy/support.ts";
import { AWKWARD_ROWS, awkwardLayer, elementsOf, exported, layerOf, xmlTree } from "./support.ts";

const textOf = (parent, name) => elementsOf(parent, name)[0].text;

const READERS = {
  kml: (text) =>
    elementsOf(xmlTree(text), "Placemark").map((placemark) => ({
      position: textOf(placemark, "coordinates").split(",").map(Number),
      properties: Object.fromEntries([
        ["name", textOf(placemark, "name")],
        ...elementsOf(placemark, "Data").map((data) => [data.attributes.name, textOf(data, "value")]),
        ...elementsOf(placemark, "SimpleData").map((data) => [data.attributes.name, data.text]),
      ]),
    })),
  geojson: (text) =>
    JSON.parse(text).features.map(({ geometry, properties }) => ({ position: geometry.coordinates, properties })),
};

describe.each(Object.entries(READERS))("%s", (format, read) => {
  const pointsOf = async (...layers) => read((await exported(format, layers)).text);

  test("names, codes and attributes stay the text that they were", async () => {
    expect((await pointsOf(awkwardLayer())).map(({ properties }) => properties)).toEqual(
      AWKWARD_ROWS.map(([name, code, , , , RMS, 备注]) => ({ name, code, RMS, 备注 })),
    );
  });

  test("a missing height is left out, and a zero is kept", async () => {
    const heights = (await pointsOf(awkwardLayer())).map(({ position }) => position.slice(2));
    expect(heights).toEqual([[21.5], [-3.25], [], [0]]);
  });

  test("a grid in feet becomes longitude, latitude and metres", async () => {
    const [{ lon, lat, east, north }] = vectors("crs").cases.find(({ crs }) => crs === "EPSG:2263").points;
    const [{ position }] = await pointsOf(layerOf([["1", "", `${north}`, `${east}`, "39.37"]], "2263"));
    expect(position).toEqual([expect.closeTo(lon, 8), expect.closeTo(lat, 8), 12]);
  });

  test("degrees have nine decimals or all that they came with, within ±180", async () => {
    const { text } = await exported(format, [layerOf([["1", "", "30.123456789012", "281.5", ""]], "4326")]);
    expect(text).toContain("-78.500000000,30.123456789012");
  });

  test("an attribute cannot overwrite the name", async () => {
    const layer = layerOf([["P1", "", "30", "114", "", "other"]], "4326", { attributes: ["Name"] });
    expect((await pointsOf(layer))[0].properties).toEqual({ name: "P1", code: "", "Name (2)": "other" });
  });

  test("an empty layer gives a valid file", async () => {
    expect(await pointsOf(layerOf([], "4326"))).toEqual([]);
  });
});

const twoLayers = () => [
  layerOf([["a\u0007", "", "30", "114", ""]], "4326", { name: "R&D <1>", colour: "#ff8000" }),
  layerOf([["b", "", "31", "115", ""]], "4326", { name: "Слой" }),
];

test("KML has a coloured folder for each layer, and reports what XML cannot hold", async () => {
  const { text, codes } = await exported("kml", twoLayers());
  const document = xmlTree(text);
  expect(elementsOf(document, "name").map((name) => name.text)).toEqual(["R&D <1>", "a\ufffd", "Слой", "b"]);
  expect(textOf(document, "color")).toBe("ff0080ff");
  expect(codes).toEqual(["exportControlCharacters"]);
});

test("GeoJSON names each point's layer when there are several", async () => {
  const points = READERS.geojson((await exported("geojson", twoLayers())).text);
  expect(points.map(({ properties }) => properties.layer)).toEqual(["R&D <1>", "Слой"]);
});

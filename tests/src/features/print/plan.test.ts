import { inflateSync } from "node:zlib";
import { expect, it } from "vitest";
import { parseSystem } from "#core/geodesy/parse-system.ts";
import { readScale } from "#core/survey/paper.ts";
import { gridFor, projectionOf } from "#src/features/print/plan/placing.ts";
import { styled } from "#src/features/print/plan/styled.ts";
import { CENTRE, feature, GRID, layerOf, planOf } from "./support.ts";

it.each([
  ["1:500", 500],
  ["М 1:2 000", 2000],
  ["1/10,000", 10_000],
  ["１：７５０", 750],
  ["250", 250],
  ["1:62,5", 62.5],
  [`1" = 50'`, 600],
  ["1″=20′", 240],
  ...["", "1:", "1:0", "2:500", "-500", "1:1e3", "1:9000000"].map((text) => [text, null] as const),
])("reads the scale '%s' as %s", (text, scale) => expect(readScale(text)).toBe(scale));

it("writes a 100 m line at 1:1000 as 100 units of a millimetre, and forbids fitting to the page", async () => {
  const { bytes } = await planOf([
    layerOf([
      feature("line", "", [
        [0, -50],
        [0, 50],
      ]),
    ]),
  ]);
  const streams = [...bytes.toString("latin1").matchAll(/FlateDecode\n>>\nstream\n(.*?)\nendstream/gs)];
  const page = streams
    .map(([, data]) => String(inflateSync(Buffer.from(data, "latin1"))))
    .find((text) => text.includes(" cm"));
  // 72 / 25.4 points, and the frame's middle lies 115.5 mm from the left and 105 mm from the top.
  expect(page).toContain("2.834646 0 0 2.834646 0 0 cm");
  expect(page).toContain("65.5 105 m\n165.5 105 l");
  expect(bytes.toString("latin1")).toContain("/PrintScaling /None");
});

it("draws only what passes the filter and reaches into the frame", async () => {
  const points = [0, 10, 5000].map((east) => feature("point", "", [[0, east]]));
  const { report } = await planOf([layerOf(points, { shown: Uint8Array.of(0, 1, 1) })]);
  expect(report.features).toBe(1);
});

it("counts a picture that cannot be read, and still prints", async () => {
  const corners = [
    [0, 0],
    [0, 9],
    [9, 9],
    [9, 0],
    [0, 0],
  ] as never;
  const pictures = ["gif;base64,R0lG", "png;base64,AAAA"].map((data) =>
    feature("area", "", corners, { image: `data:image/${data}` }),
  );
  expect((await planOf([layerOf(pictures)])).report.picturesLeftOut).toBe(2);
});

it("keeps the project's grid where it is true to scale, and otherwise takes the UTM zone", () => {
  const choice = (code: number, north: number, east: number) => {
    const { system, reason } = gridFor(parseSystem(`EPSG:${code}`), { north, east });
    return [system.name, reason];
  };
  expect(choice(4547, 30.4, 114.4)).toEqual([GRID.name, null]);
  expect(choice(4326, -33.9, 18.4)).toEqual(["WGS 84 / UTM zone 34S", "degrees"]);
  expect(choice(4284, 55.7, 37.6)).toEqual(["Pulkovo 1942 / UTM zone 37N", "degrees"]);
  expect(choice(3857, 55.7, 37.6)).toEqual(["WGS 84 / UTM zone 37N", "distorted"]);
});

it("prints a grid that counts westward and southward with north at the top", () => {
  const placing = { system: parseSystem("EPSG:2053"), centre: CENTRE, scale: 1000, rotation: 0 };
  expect(projectionOf(placing, [0, 0, 100, 100]).toPaper(CENTRE.east + 10, CENTRE.north + 20)).toEqual([40, 70]);
});

it("leaves hidden groups out, and names groups, symbols and classes in the legend", async () => {
  const features = [
    feature(
      "line",
      "",
      [
        [0, 0],
        [0, 9],
      ],
      { group: "Roads" },
    ),
    feature(
      "line",
      "",
      [
        [5, 0],
        [5, 9],
      ],
      { group: "Design/Drains" },
    ),
    feature("point", "A", [[9, 9]], { group: "Services", symbol: "manhole" }),
  ];
  const rules = [{ code: "MH", description: "Manhole", layer: "Services", symbol: "manhole" }];
  const hiding = layerOf(features, { style: { hiddenGroups: ["Design"] }, rules });
  expect((await planOf([hiding])).report.features).toBe(2);

  function legendOf(stored) {
    const layer = styled(stored);
    const samples = features.map(({ shape }, row) => ({ shape, paint: layer.paintOf(row), count: 1 }));
    return layer.legendOf(samples.filter(({ paint }) => paint) as never).map(({ text }) => text);
  }
  expect(legendOf(hiding)).toEqual(["Topo", "Roads", "Manhole"]);
  const classes = { column: "Name", names: ["A", "Other", "Empty"] };
  const coloured = layerOf(features, { style: { colouring: { by: "category", column: "name" } }, rules, classes });
  expect(legendOf(coloured)).toEqual(["Topo · Name", "A", "Empty", "Manhole"]);
  expect(legendOf({ ...hiding, groupNames: { Roads: "Дороги" } })).toEqual(["Topo", "Дороги", "Manhole"]);
  const pictured = layerOf(features, { key: [{ colour: "#b8231a", text: "Cut 2.00 m" }] });
  expect(legendOf(pictured)).toEqual(["Topo", "Cut 2.00 m"]);
});

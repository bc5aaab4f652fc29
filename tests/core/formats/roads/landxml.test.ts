import { readFileSync } from "node:fs";
import fc from "fast-check";
import { zipSync } from "fflate";
import { expect, it } from "vitest";
import { systemByCode } from "#core/geodesy/catalogue.ts";
import { featureAt } from "#core/survey/feature-table.ts";
import { drawModel } from "#core/survey/model.ts";
import { designOf, soundDesignOf } from "#core/survey/road/design.ts";
import { stakeAt } from "#core/survey/road/stake.ts";
import { sampleRoad } from "#core/survey/sample-road.ts";
import { levelerOf } from "#core/survey/surface/tin.ts";
import { exported } from "#tests/core/formats/write/support.ts";
import { anyRoad, SEEDED } from "#tests/core/survey/road/support.ts";
import { readFile } from "./support.ts";

const HIGHWAY = readFileSync("tests/fixtures/vectors/road-highway.xml", "utf8");
const METRIC = '<Units><Metric linearUnit="meter"/></Units>';
const file = (body, head = METRIC) => `<LandXML>\n${head}\n${body}</LandXML>`;
const alignment = (geometry, more = "", name = "A") =>
  `<Alignments><Alignment name="${name}" staStart="100"><CoordGeom>${geometry}</CoordGeom>${more}</Alignment></Alignments>`;
const LINE = "<Line><Start>1000 2000</Start><End>1400 2300</End></Line>";
const read = (text, options?) => readFile("design.xml", text, options);

function written(model, system = null, options?) {
  const layer = { name: "Дорога <1>", table: drawModel(model), model, coordinates: "grid", system, unit: "metre" };
  return exported("landxml", [layer], options);
}

it("writes any road so that it reads back the same, with nothing for the audit to find", async () => {
  await fc.assert(
    fc.asyncProperty(anyRoad, async (road) => {
      const back = await read((await written({ kind: "road", road })).bytes, { system: null });
      const [before, after] = [road, back.road].map(soundDesignOf);
      expect([back.layers[0].name, after.findings, after.length]).toEqual([
        "Дорога <1>",
        [],
        expect.closeTo(before.length, 5),
      ]);
      for (let nth = 0; nth <= 20; nth++) {
        const [was, is] = [before, after].map((design) => {
          const along = (before.length * nth) / 20;
          const { north, east, elevation } = stakeAt(design, along, 12);
          return [north, east, elevation, design.chainage.stationAt(along).value];
        });
        expect(is).toEqual(was.map((value) => expect.closeTo(value, 5)));
      }
    }),
    SEEDED,
  );
});

it("keeps a road's system and cross-sections, and will not move it to another grid", async () => {
  const road = { ...sampleRoad("zh-CN").road, system: systemByCode(4547) };
  const { bytes } = await written({ kind: "road", road }, road.system);
  const { templates, superelevation, widening, lettering } = road;
  expect((await read(bytes)).road).toMatchObject({
    system: { epsg: 4547 },
    templates,
    superelevation,
    widening,
    lettering,
  });
  // At the start: 3.5 m at -2% and 0.75 m at -4% either side of 23.38.
  expect(String(Buffer.from(bytes))).toContain(
    "<PntList2D>-4.25 23.28 -3.5 23.31 0 23.38 3.5 23.31 4.25 23.28</PntList2D>",
  );
  await expect(written({ kind: "road", road }, road.system, { system: "EPSG:4548" })).rejects.toThrow(
    "road.keepsItsSystem",
  );
});

it("names a spiral that is no clothoid, and reads the file's other alignments", async () => {
  const text = HIGHWAY.replace('spiType="clothoid"', 'spiType="bloss"');
  expect((await read(text)).review.refusal).toMatchObject({
    code: "landxml.spiralType",
    params: { type: "bloss" },
    line: 8,
  });
  const { layers, review } = await read(text.replace("</LandXML>", `${alignment(LINE, "", "Side")}</LandXML>`), {
    system: null,
  });
  expect(layers.map(({ name }) => name)).toEqual(["Side"]);
  expect(review.questions).toMatchObject([{ params: { name: "road-highway" } }, { code: "landxml.spiralType" }]);
});

it("takes an untyped spiral for a clothoid only where its points are a clothoid's", async () => {
  const untyped = HIGHWAY.replace('spiType="clothoid" ', "");
  expect(designOf((await read(untyped)).road).findings).toEqual([]);
  expect((await read(untyped.replace("3375766.250430 528730.173594", "3375766.270430 528730.143594"))).codes).toContain(
    "landxml.spiralUntyped",
  );
});

it.each([
  ["a wrong hand", ['Spiral rot="ccw"', 'Spiral rot="cw"'], "road.endDiffers", 8],
  ["a wrong radius", ['radiusEnd="595.000000"', 'radiusEnd="559"'], "road.endDiffers", 8],
  ["a wrong length", ['length="169.735000"', 'length="169.753"'], "road.lengthDiffers", 7],
  ["a gap", ["<Start>3376228.457540", "<Start>3376228.475540"], "road.gap", 14],
])("points to the line of %s", async (_, [from, to], code, line) => {
  expect((await read(HIGHWAY.replace(from, to))).said).toContainEqual(expect.objectContaining({ code, line }));
});

it("reads positions by reference, an arc without a centre, and a file in millimetres", async () => {
  const points = '<CgPoints><CgPoint name="a">0 0</CgPoint><CgPoint name="b">100000 0</CgPoint></CgPoints>';
  const geometry =
    '<Line><Start pntRef="a"/><End pntRef="b"/></Line><Curve rot="cw" radius="50000"><Start pntRef="b"/><End>150000 50000</End></Curve>';
  const { road } = await read(file(alignment(geometry) + points, '<Units><Metric linearUnit="millimeter"/></Units>'));
  const { length, findings, chainage } = designOf(road);
  expect([length, findings, chainage.stationAt(0).value]).toEqual([expect.closeTo(100 + 25 * Math.PI, 6), [], 0.1]);
});

it("puts an equation where staInternal says, and reports a staBack that disagrees", async () => {
  const equations =
    '<StaEquation staInternal="400" staBack="390" staAhead="500"/><StaEquation staInternal="200" staBack="200" staAhead="190"/>';
  const sound = await read(file(alignment(LINE, equations)));
  expect(sound.road.equations).toEqual([
    { back: 200, ahead: 190 },
    { back: 390, ahead: 500 },
  ]);
  expect(sound.codes).not.toContain("landxml.equationDisagrees");
  expect((await read(file(alignment(LINE, equations.replace("390", "400"))))).codes).toContain(
    "landxml.equationDisagrees",
  );
  expect(
    (await read(file(alignment(LINE, '<StaEquation staInternal="200" staAhead="9" staIncrement="decreasing"/>'))))
      .codes,
  ).toContain("landxml.stationsDecrease");
});

it("believes the file's feet over a system in metres, and asks between the two feet", async () => {
  const inFeet = (code, position) =>
    read(
      file(
        `<CgPoints><CgPoint name="1">${position}</CgPoint></CgPoints>`,
        `<Units><Imperial linearUnit="foot"/></Units><CoordinateSystem epsgCode="${code}"/>`,
      ),
    );
  expect((await inFeet(26986, "2956000 775000")).review).toMatchObject({
    questions: [],
    placement: { system: { unit: "foot" } },
  });
  expect((await inFeet(2249, "2956000 775000")).codes).toContain("gridUnitDiffers");
});

const SURFACE = `<Surfaces><Surface name="Ground"><Definition surfType="TIN"><Pnts>
<P id="7">0 0 1</P><P id="8">10 0 2</P><P id="9">0 20 5</P><P id="10">10 20 6</P><P id="11">99 99 9</P></Pnts>
<Faces><F>7 8 9</F><F i="1">8 10 9</F><F>8 9 12</F></Faces></Definition></Surface></Surfaces>`;

it("reads a surface's visible faces north first, and writes them back", async () => {
  const { layers, codes } = await read(file(SURFACE));
  const again = await read((await written(layers[0].model)).bytes);
  for (const [{ model }] of [layers, again.layers])
    expect(
      [
        { north: 5, east: 5 },
        { north: 9, east: 19 },
      ].map(levelerOf(model.tin)),
    ).toEqual([expect.closeTo(2.5, 9), NaN]);
  expect(codes).toContain("landxml.facesUnread");
});

it("reads a parcel with its arc, and points with their codes", async () => {
  const parcel = `<Parcels><Parcel name="Lot 1"><CoordGeom><Line><Start>0 0</Start><End>0 20</End></Line>
<Curve rot="ccw"><Start>0 20</Start><Center>0 10</Center><End>0 0</End></Curve></CoordGeom></Parcel></Parcels>`;
  const { layers } = await read(
    file(`<CgPoints><CgPoint name="001" desc="BM">1.5 2.5</CgPoint><CgPoint pntRef="001"/></CgPoints>${parcel}`),
  );
  expect(layers.map(({ table }) => [table.count, featureAt(table, 0)])).toMatchObject([
    [1, { name: "001", code: "BM", vertices: [{ north: 1.5, east: 2.5, height: null }] }],
    [
      1,
      {
        name: "Lot 1",
        shape: "area",
        vertices: [{}, {}, { north: expect.closeTo(10), east: expect.closeTo(10), join: "arcMiddle" }, {}],
      },
    ],
  ]);
});

it("mirrors a road whose file is east first, and passes over other XML in a zip", async () => {
  const { road } = await read(HIGHWAY, { settings: { swapAxes: true }, system: null });
  expect(designOf(road).findings).toEqual([]);
  const zip = zipSync({ "road.xml": Buffer.from(HIGHWAY), "metadata.xml": Buffer.from("<metadata/>") });
  expect((await readFile("job.zip", zip)).review).toMatchObject({
    questions: [],
    report: { layers: [{ model: { kind: "road", size: 8 } }] },
  });
});

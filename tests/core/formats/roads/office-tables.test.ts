import { describe, expect, it } from "vitest";
import { curvesOf } from "#core/survey/road/curves.ts";
import { designOf, soundDesignOf } from "#core/survey/road/design.ts";
import { stakeAt } from "#core/survey/road/stake.ts";
import { readFile } from "./support.ts";

// Expected positions are from Gauss–Legendre integration in NumPy.
function expectAt(road, station, north, east) {
  const design = soundDesignOf(road);
  expect(stakeAt(design, design.chainage.along({ value: station }), 0)).toMatchObject({
    north: expect.closeTo(north, 2.9),
    east: expect.closeTo(east, 2.9),
  });
}
const read = (text) => readFile("table.csv", text, { settings: { format: "road-table" }, system: null });
const corners = (headings, first = "60,80", second = "70,70") =>
  read(
    `交点号,X,Y,半径,${headings}\nBP,3375000,528000\nJD1,3375400,528300,300,${first}\nJD2,3375500,528900,400,${second}\nEP,3376000,529300\n`,
  );

describe("a table of intersection points", () => {
  it.each([
    ["前缓长,后缓长"],
    ["Lh1,Lh2"],
    ["l01,l02"],
    ["入缓和曲线长,出缓和曲线长"],
    ["缓和曲线一,缓和曲线二"],
    ["Back Spiral,Ahead Spiral"],
    ["Leading Transition,Trailing Transition"],
    ["Spiral In Length,Spiral Out Length"],
    ["Длина 1-й переходной,Длина 2-й переходной"],
    ["Lвх,Lвых"],
    ["переходные кривые,"],
    ["缓和曲线长", "60/80", "70"],
    ["缓和曲线长", '"60\n80"', "70"],
    ["Ls1,A1,Ls2,A2,外距,备注", "60,134,80,155,20.5,桥1", "70,167.332,70,167.332"],
    ["Ls1,Ls2,Spiral type", "60,80,Clothoid", "70,70\n编制：甲,,复核：乙"],
  ])("has both spirals under %j", async (...table) => {
    const { road, review } = await corners(...table);
    expect(review.questions).toEqual([]);
    expectAt(road, 500, 3_375_382.66, 528_317.686);
  });

  it("asks about numbers under a heading that it does not know, unless the stations bear the reading out", async () => {
    expect((await corners("Easement 1,Easement 2")).review.questions).toMatchObject([
      { code: "road.columnsUnknown", params: { headings: "Easement 1; Easement 2" } },
    ]);
    const degree = await read(`PI,North,East,Degree of Curve\nA,0,0\nB,1000,500,"4°00'00"""\nC,1200,2000\n`);
    expect(degree.codes).toContain("road.columnsUnknown");
    const checked = await read("PI,North,East,R,Station,Sheet\nA,0,0,,0,1\nB,100,0,50,,1\nC,100,100,,178.540,2\n");
    expect(checked.review.questions).toEqual([]);
  });

  it.each([
    ["Ls1,Ls2,起点半径", "60,80,600"],
    ["Ls1,Ls2,A1", "60,80,189.737"],
  ])("has a partial spiral under %j", async (...table) => {
    expect(curvesOf(soundDesignOf((await corners(...table)).road))[0].TS).toBeCloseTo(364.192, 2.9);
  });

  it("refuses another spiral than the clothoid, by its name", async () => {
    expect((await corners("Ls1,Ls2,缓和曲线类型", "60,80,三次抛物线")).review.refusal).toMatchObject({
      params: { type: "三次抛物线" },
      line: 3,
    });
  });

  it("finds its start from a later station, and a tangent that disagrees", async () => {
    const { road, said } = await corners("Ls1,Ls2,交点桩号,切线长", "60,80,K5+500,170", "70,70,,188.24");
    expectAt(road, 5500, 3_375_382.66, 528_317.686);
    expect(said.filter(({ code }) => code === "road.tangentDiffers")).toMatchObject([{ line: 3 }]);
  });

  it("is in feet where its numbers have the mark", async () => {
    const { road } = await read(`PI,North,East,Radius\nA,0,0\nB,1000,0,"432.5'"\nC,1000,1000\n`);
    expect([road.unit, road.plan.rows[1].radius]).toEqual(["foot", 432.5]);
  });
});

describe("a table of elements", () => {
  const ROWS = [
    "100,0,0,",
    "60,0,200,R",
    "80,200,200,R",
    "60,200,0,R",
    "50,0,0,",
    "70,0,250,L",
    "90,250,250,L",
    "70,250,0,L",
  ];
  it.each([
    ["Length,起点半径,止点半径,转向,North,East,Azimuth", "45°30′15″"],
    ["Length,Radius In,Radius Out,Direction,North,East,Azimuth", "45°30′15″"],
    ["Length,R1,R2,Turn,North,East,Direction", "N45°30′15″E"],
    ["Length,R1,R2,Turn,North,East,方位角(弧度)", "0.7941975317"],
    ["Length,R1,R2,Turn,North,East,Azimuth (gon)", "50.5601852"],
    ["Length,R1,R2,Turn,North,East,方位角,,\n,,,,,,度,分,秒", "45,30,15"],
    ["Length,R1,R2,Turn,North,East,Дирекционный угол,,\n,,,,,,°,′,″", "45,30,15"],
    ["Length,R1,R2,Turn,North,East,Azimuth,终点桩号", "45°30′15″,K5+100", 5570],
  ])("is read under %j", async (headings, azimuth, station = 570) => {
    const { road, review } = await read(
      [headings, `${ROWS[0]},3375000,528000,${azimuth}`, ...ROWS.slice(1)].join("\n"),
    );
    expect(review.questions).toEqual([]);
    expectAt(road, station, 3_375_234.225, 528_497.041);
  });

  it("takes a radius of nines for straight, and says so", async () => {
    const rows = [`${ROWS[0]},3375000,528000,45°30′15″`, ...ROWS.slice(1)].join("\n").replaceAll(/,0(?=,)/g, ",9999");
    const { road, codes } = await read(`Length,R1,R2,Turn,North,East,Azimuth\n${rows}`);
    expect(codes).toContain("road.ninesAreStraight");
    expectAt(road, 570, 3_375_234.225, 528_497.041);
  });

  const oneRadius = (rows) =>
    read(`Type,Length,Radius,Turn,North,East,Azimuth\nLine,100,,,3375000,528000,45°30′15″\n${rows.join("\n")}`);

  it("gives each spiral its own radius, where there is one column of them", async () => {
    const rows = [
      "Spiral,60,200,R",
      "Curve,80,200,R",
      "Spiral,60,200,R",
      "Spiral,70,250,L",
      "Spiral,70,250,L",
      "Line,200",
    ];
    expectAt((await oneRadius(rows)).road, 570, 3_375_225.667, 528_505.774);
    const reversed = await oneRadius(["Curve,80,400,R", "Spiral,60,200,L", "Curve,80,200,L"]);
    expect(reversed.road.plan.rows[2]).toMatchObject({ radius: 0, endRadius: 200, turn: "left" });
  });

  it("marks a spiral whose radius is neither of its neighbours'", async () => {
    const { road } = await oneRadius(["Curve,80,400,R", "Spiral,60,200,R", "Line,100"]);
    expect(designOf(road).findings[0]).toMatchObject({ level: "error", row: 2, field: "endRadius" });
  });
});

describe("a LandXML alignment", () => {
  const alignment = (body) =>
    readFile(
      "a.xml",
      `<LandXML><Units><Metric linearUnit="meter"/></Units><Alignments><Alignment name="A" staStart="0">${body}</Alignment></Alignments></LandXML>`,
    );
  const line = (from, to, more = "") => `<Line ${more}><Start>${from}</Start><End>${to}</End></Line>`;

  it("is audited on its elements' stations and radii, through every CoordGeom", async () => {
    const arc =
      '<Curve rot="cw" radius="250" staStart="150"><Start>100 0</Start><Center>100 200</Center><End>300 200</End></Curve>';
    const { codes, road } = await alignment(
      `<CoordGeom>${line("0 0 5", "100 0 6", 'staStart="0"')}</CoordGeom><CoordGeom>${arc}</CoordGeom>`,
    );
    expect(codes).toEqual(expect.arrayContaining(["landxml.radiusDisagrees", "landxml.heightsAreNoProfile"]));
    expect(designOf(road).findings).toMatchObject([{ code: "road.stationDiffers", row: 1, size: expect.closeTo(50) }]);
  });

  it("takes the proposed profile before the existing, and a repeated point once", async () => {
    const profile = (state, points) =>
      `<ProfAlign state="${state}">${points.map((point) => `<PVI>${point}</PVI>`).join("")}</ProfAlign>`;
    const profiles =
      profile("existing", ["0 90", "100 90"]) + profile("proposed", ["0 100", "50 105", "50 105", "100 106"]);
    const { road } = await alignment(`<CoordGeom>${line("0 0", "100 0")}</CoordGeom><Profile>${profiles}</Profile>`);
    expect(stakeAt(soundDesignOf(road), 25, 0).elevation).toBe(102.5);
  });
});

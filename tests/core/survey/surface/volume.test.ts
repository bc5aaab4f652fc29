import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { volumeReport, volumeTable } from "#core/formats/reports/volume-report.ts";
import { parseSystem } from "#core/geodesy/parse-system.ts";
import { measureVolume } from "#core/survey/surface/measure-volume.ts";
import { quantitiesOf, residualsOf } from "#core/survey/surface/quantities.ts";
import { volumeOf } from "#core/survey/surface/volume.ts";
import {
  anyGround,
  anyRing,
  area,
  box,
  EAST,
  grid,
  line,
  near,
  NORTH,
  PYRAMID,
  refusal,
  region,
  SEEDED,
  shoelace,
  tinOf,
} from "./support.ts";

const pyramid = tinOf(PYRAMID);
const flat = (height, side = 20) => tinOf(grid(side, side, () => height));

describe("closed forms", () => {
  it("gives a pyramid a third of its prism, and divides it at a level", () => {
    expect(volumeOf(pyramid, 10)).toEqual(near({ cut: 800, fill: 0, area: 400, cutArea: 400, fillArea: 0 }));
    // The top is 10 by 10 by 3, and the rest of the 1200 below the level holds 700 of pyramid.
    expect(volumeOf(pyramid, 13)).toEqual(near({ cut: 100, fill: 500, area: 400, cutArea: 100, fillArea: 300 }));
    expect(volumeOf(pyramid, 16)).toMatchObject(near({ cut: 0, fill: 1600, fillArea: 400 }));
  });

  it("divides two tilted planes where they cross, whatever their triangles", () => {
    const [top, base] = [tinOf(grid(60, 4, (x) => 20 + x / 10)), tinOf(grid(60, 15, (_, y) => 21 + y / 10))];
    // Cut is a tetrahedron over the triangle x - y > 10, and the mean depth is -1.
    const cut = (1250 * 5) / 3;
    expect(volumeOf(top, base)).toEqual(near({ cut, fill: cut + 3600, area: 3600, cutArea: 1250, fillArea: 2350 }));
  });

  it("takes faces that run either way round", () => {
    expect(volumeOf({ ...pyramid, faces: pyramid.faces.toReversed() }, flat(10)).cut).toBeCloseTo(800, 6);
  });

  it("leaves out a boundary's hole, and what lies round a concave corner", () => {
    const slope = tinOf(grid(20, 5, (x) => x));
    const bent = [
      [1, 1],
      [11, 1],
      [11, 3],
      [3, 3],
      [3, 11],
      [1, 11],
    ];
    // Each rectangle's area by the height at its middle.
    expect(volumeOf(slope, 0, region(bent))).toMatchObject(near({ area: 36, cut: 20 * 6 + 16 * 2 }));
    expect(volumeOf(slope, 0, region(box(2, 2, 18, 18), box(4, 4, 8, 9)))).toMatchObject(
      near({ area: 236, cut: 256 * 10 - 20 * 6 }),
    );
  });

  it("measures a pile on a slope from its own toe", () => {
    const hill = (x, y) => Math.max(6 - 0.6 * (Math.abs(x - 20) + Math.abs(y - 20)), 0);
    const ground = tinOf([...grid(40, 10, (x, y) => 50 + x / 10 - y / 20 + hill(x, y))]);
    const cone = tinOf([...box(0, 0, 20, 20).map(([x, y]) => [x, y, 10 + x / 10]), [10, 10, 17]]);
    expect(quantitiesOf(cone, "toe", [area("Pile", box(0, 0, 20, 20))])).toMatchObject({
      quantities: [{ name: "Pile", ...near({ cut: 800, fill: 0, wholeArea: 400 }, 4) }],
      notes: [],
    });
    const bare = quantitiesOf(ground, "toe", [
      area("Bare", [
        [1, 1],
        [39, 2],
        [38, 9],
        [20, 4],
        [2, 8],
      ]),
    ]);
    expect(bare.quantities).toMatchObject([near({ cut: 0, fill: 0 }, 4)]);
  });

  it("maps surface less base, within the boundary alone", () => {
    const { lattice, depths } = quantitiesOf(pyramid, 13, [area("A", box(0, 0, 20, 20), box(1, 1, 3, 3))]).map();
    const at = (x, y) =>
      depths[
        Math.floor((lattice.north - NORTH - y) / lattice.cell) * lattice.width +
          Math.floor((EAST + x - lattice.west) / lattice.cell)
      ];
    expect([at(10, 10), at(10, 18), at(2, 2)]).toEqual([expect.closeTo(3, 1), expect.closeTo(-1.8, 1), NaN]);
  });
});

describe("any two surfaces", () => {
  it("have cut less fill equal to the difference of their prisms, and swap cut for fill", () => {
    const prisms = ({ east, north, height, faces }) => {
      let sum = 0;
      for (let at = 0; at < faces.length; at += 3) {
        const corners = [...faces.subarray(at, at + 3)];
        const mean = corners.reduce((all, each) => all + height[each] / 3, 0);
        sum += mean * shoelace(corners.map((each) => [east[each] - EAST, north[each] - NORTH]));
      }
      return sum;
    };
    fc.assert(
      fc.property(anyGround.map(tinOf), anyGround.map(tinOf), (one, other) => {
        const { cut, fill, area: covered } = volumeOf(one, other);
        expect({ net: cut - fill, covered }).toEqual(near({ net: prisms(one) - prisms(other), covered: 10_000 }, 4));
        expect(volumeOf(other, one)).toMatchObject(near({ cut: fill, fill: cut }, 4));
      }),
      SEEDED,
    );
  });

  it("have the whole within a boundary and without it", () => {
    fc.assert(
      fc.property(anyGround.map(tinOf), anyGround.map(tinOf), anyRing, (one, other, corners) => {
        const [inside, outside] = [region(corners), region(box(-1, -1, 101, 101), corners)].map((each) =>
          volumeOf(one, other, each),
        );
        expect(inside.area).toBeCloseTo(shoelace(corners), 4);
        expect(volumeOf(one, other)).toMatchObject(
          near({ cut: inside.cut + outside.cut, fill: inside.fill + outside.fill }, 4),
        );
      }),
      SEEDED,
    );
  });
});

describe("boundaries", () => {
  it.each([
    [
      "a bow tie",
      [
        [
          [0, 0],
          [10, 10],
          [10, 0],
          [0, 10],
        ],
      ],
    ],
    [
      "a small twist",
      [
        [
          [0, 0],
          [900, 0],
          [900, 900.1],
          [900.1, 900],
          [0, 900],
        ],
      ],
    ],
    [
      "a loop within",
      [
        [
          [0, 0],
          [10, 0],
          [10, 8],
          [4, 8],
          [4, 4],
          [8, 4],
          [8, 10],
          [0, 10],
        ],
      ],
    ],
    [
      "a star",
      [
        [
          [0, 10],
          [6, -8],
          [-9, 3],
          [9, 3],
          [-6, -8],
        ],
      ],
    ],
    ["a hole across the edge", [box(0, 0, 10, 10), box(8, 2, 12, 4)]],
    [
      "a line",
      [
        [
          [0, 0],
          [5, 5],
          [10, 10],
        ],
      ],
    ],
  ])("refuses %s", (_, rings) => {
    expect(() => region(...rings)).toThrow(refusal("boundaryCrossed"));
  });

  it("refuses parts of one boundary that overlap, and takes those that touch", () => {
    const parts = (second) => ({
      name: "A",
      parts: [box(0, 0, 10, 10), second].map((each) => area("", each).parts[0]),
    });
    expect(() => quantitiesOf(flat(1), 0, [parts(box(5, 5, 15, 15))])).toThrow(refusal("boundaryCrossed"));
    expect(() => quantitiesOf(flat(1), 0, [parts(box(2, 2, 8, 8))])).toThrow(refusal("boundaryCrossed"));
    expect(quantitiesOf(flat(1), 0, [parts(box(10, 0, 15, 10))]).quantities).toMatchObject([near({ cut: 150 })]);
  });

  it("warns of two that overlap, and not of neighbours", () => {
    const notesOf = (west) =>
      quantitiesOf(pyramid, 10, [area("A", box(0, 0, 10, 20)), area("B", box(west, 0, 20, 20))]).notes;
    expect([notesOf(10), notesOf(9)]).toMatchObject([[], [{ code: "terrain.boundariesOverlap" }]]);
  });

  it("says how much of a toe is off the surface, and refuses when most is", () => {
    // 18 of its 56 lie beyond x = 20.
    expect(quantitiesOf(flat(1), "toe", [area("A", box(6, 5, 24, 15))]).notes).toMatchObject([
      { code: "terrain.toePartlyOff", params: { percent: "32.1" } },
    ]);
    expect(() => quantitiesOf(pyramid, "toe", [area("A", box(15, 5, 45, 15))])).toThrow(refusal("toeOffSurface"));
    expect(() => quantitiesOf(pyramid, "toe", [])).toThrow(refusal("toeNeedsBoundary"));
    expect(() => quantitiesOf(pyramid, 0, [area("A", box(30, 0, 40, 9))])).toThrow(refusal("noOverlap"));
  });
});

describe("a measured volume", () => {
  const named = (tin, more = {}) => ({ name: "S", version: 1, system: null, tin, ...more });
  const recordOf = (surface, base, areas = [], more = {}) =>
    measureVolume(surface, base, areas, { madeAt: "2026-01-02T03:04:05Z", ...more }).record;
  const say = (key) => key.split(".").at(-1);
  const withHeights = (kind, datum = null) => ({ system: { ...parseSystem("EPSG:4526"), height: { kind, datum } } });

  it("gives tonnes, the share with no data, and a total", () => {
    const areas = [area("West", box(0, 0, 10, 20)), area("East", box(10, 0, 50, 20))];
    expect(volumeTable(recordOf(named(pyramid, { unit: "metre" }), 10, areas, { density: 1.6 }), say)).toEqual({
      fields: ["boundary", "cut, m³", "fill, m³", "net, m³", "mass, t", "area, m²", "noData, %"],
      data: [
        ["West", "400.00", "0.00", "400.00", "640.0", "200.00", "0.0"],
        ["East", "400.00", "0.00", "400.00", "640.0", "200.00", "75.0"],
        ["total", "800.00", "0.00", "800.00", "1280.0", "400.00", "60.0"],
      ],
    });
  });

  it("counts ground that the base lacks as having no data", () => {
    expect(recordOf(named(flat(3)), named(flat(1, 10))).quantities).toMatchObject([
      near({ cut: 200, area: 100, wholeArea: 400 }),
    ]);
  });

  it("reckons feet in cubic yards, and weighs them by the cubic metre", () => {
    // 800 ft³ are 29.63 yd³ and 22.653 m³.
    const { fields, data } = volumeTable(recordOf(named(pyramid, { unit: "foot" }), 10, [], { density: 2 }), say);
    expect([fields[1], data[0][1], data[0][4]]).toEqual(["cut, yd³", "29.63", "45.3"]);
  });

  it("says why there are no tonnes where the unit is unknown", () => {
    expect(recordOf(named(pyramid), 10, [], { density: 2 }).notes).toMatchObject([{ code: "terrain.massNeedsUnit" }]);
  });

  it("does not take feet for metres", () => {
    expect(() => recordOf(named(pyramid, { unit: "foot" }), named(pyramid, { unit: "metre" }))).toThrow(
      refusal("unitsDiffer"),
    );
  });

  it.each([
    [withHeights("ellipsoidal"), "heightKindsDiffer"],
    [withHeights("orthometric", "Baltic 1977"), "heightDatumsDiffer"],
  ])("refuses another kind of height until it is accepted, and then says so: %#", (other, code) => {
    const [surface, base] = [named(pyramid, withHeights("orthometric", "Yellow Sea 1985")), named(flat(10), other)];
    expect(() => recordOf(surface, base)).toThrow(refusal("heightsDiffer"));
    expect(recordOf(surface, base, [], { acceptsHeights: true })).toMatchObject({
      quantities: [near({ cut: 800 }, 3)],
      notes: [{ code }],
    });
  });

  it("warns where only one says what its heights are", () => {
    const { notes } = recordOf(named(pyramid, withHeights("ellipsoidal")), named(flat(10), withHeights("unknown")));
    expect(notes).toMatchObject([{ code: "terrain.heightsUnstated" }]);
  });

  it("brings a base from another grid", () => {
    // The same zone, without its prefix of 38.
    const base = { ...pyramid, east: pyramid.east.map((east) => east - 38e6) };
    const [own, other] = ["EPSG:4526", "EPSG:4547"].map((code) => ({ system: parseSystem(code) }));
    expect(recordOf(named(flat(13), own), named(base, other)).quantities).toMatchObject([
      near({ cut: 500, fill: 100 }, 3),
    ]);
  });

  it("warns that Web Mercator's areas are not the ground's", () => {
    const tin = { ...pyramid, east: pyramid.east.map((east) => east - EAST) };
    // At 29.0° north: (1 - e² sin²)² / ((1 - e²) cos²).
    const { notes } = recordOf(named(tin, { system: parseSystem("EPSG:3857") }), 10);
    expect(notes).toMatchObject([{ code: "terrain.gridDistorts", params: { percent: "31.2" } }]);
  });

  it("prints a boundary's name as text", () => {
    const record = recordOf(named(pyramid), 10, [area("<b>Sand</b>", box(0, 0, 20, 20))]);
    const page = volumeReport(record, say, { name: "Yard", language: "en-US", remarks: [] });
    expect(page).toContain("800.00");
    expect(page).toContain("Sand");
    expect(page).not.toContain("<b>Sand");
  });
});

it("checks a surface against points: the mean, the RMSE and the worst first", () => {
  const points = line([10, 10, 16.03], [5, 10, 12.96], [0, 0, 10.07], [30, 30, 10], [10, 5, NaN]);
  const { checked, ...figures } = residualsOf(pyramid, points);
  expect(checked).toMatchObject([0.07, -0.04, 0.03].map((difference) => near({ difference })));
  expect(figures).toEqual(near({ unchecked: 2, mean: 0.02, rmse: Math.sqrt(0.0074 / 3) }));
});

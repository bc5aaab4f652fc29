import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseSystem } from "#core/geodesy/parse-system.ts";
import { buildTin } from "#core/survey/surface/build.ts";
import { areasIn } from "#core/survey/surface/linework.ts";
import { surfaceFrom } from "#core/survey/surface/recipe.ts";
import { Region } from "#core/survey/surface/region.ts";
import { Thinner } from "#core/survey/surface/thin.ts";
import { triangulate } from "#core/survey/surface/triangulate.ts";
import { volumeOf } from "#core/survey/surface/volume.ts";
import { tableOf } from "#tests/core/survey/support.ts";
import {
  anyGround,
  anyPlace,
  anyRing,
  box,
  columnsOf,
  grid,
  levelIn,
  line,
  near,
  PYRAMID,
  refusal,
  region,
  SEEDED,
  shoelace,
  spot,
  tinOf,
} from "./support.ts";

describe("breaklines", () => {
  const DIAMOND = [
    [0, 0, 5],
    [20, 0, 5],
    [10, 2, 1],
    [10, -2, 1],
  ];

  it("keeps a ridge that Delaunay's rule would cut through", () => {
    expect(levelIn(tinOf(DIAMOND), 10, 0)).toBeCloseTo(1, 6);
    const { tin, notes } = triangulate(columnsOf(DIAMOND), [line(DIAMOND[0], DIAMOND[1])]);
    expect([levelIn(tin, 10, 0), notes]).toEqual([expect.closeTo(5, 6), []]);
  });

  it("gives two that cross one vertex, at the first one's height, and says where they disagree", () => {
    const { tin, notes } = triangulate(columnsOf([]), [line(DIAMOND[0], DIAMOND[1]), line(DIAMOND[2], DIAMOND[3])]);
    expect([tin.faces.length / 3, levelIn(tin, 10, 0)]).toEqual([4, expect.closeTo(5, 6)]);
    expect(notes).toMatchObject([
      {
        code: "terrain.heightsClash",
        params: { number: 1, size: "4.000", north: "3375600.000", east: "38528410.000" },
      },
    ]);
  });

  it("keeps every one of a tangle as edges", () => {
    // The lines lie on a plane and the ground does not, so a line that is not kept shows in its heights.
    const onPlane = ([x, y]) => [x, y, 50 + x / 10 - y / 20];
    const anyLines = fc.array(fc.array(anyPlace.map(onPlane), { minLength: 2, maxLength: 5 }), {
      minLength: 1,
      maxLength: 6,
    });
    fc.assert(
      fc.property(anyGround, anyLines, (ground, lines) => {
        const { tin, notes } = triangulate(
          columnsOf(ground),
          lines.map((each) => line(...each)),
        );
        expect([volumeOf(tin, 0).area, notes]).toEqual([expect.closeTo(10_000, 4), []]);
        for (const [from, to] of lines) {
          const [x, y, height] = from.map((value, axis) => value + 0.37 * (to[axis] - value));
          expect(levelIn(tin, x, y)).toBeCloseTo(height, 3);
        }
      }),
      SEEDED,
    );
  });

  it("takes lines that run through points, along each other, and stand still", () => {
    const lines = [line([0, 0, 3], [20, 20, 3]), line([5, 5, 3], [5, 5, 3], [15, 15, 3]), line([0, 20, 3], [20, 0, 3])];
    const { tin, notes } = triangulate(columnsOf(grid(20, 5, () => 3)), lines);
    expect([tin.north.length, volumeOf(tin, 0).cut, notes]).toEqual([25, expect.closeTo(1200, 6), []]);
  });
});

it("keeps the first of two points at one place, and refuses points in a line", () => {
  const { tin, notes } = triangulate(columnsOf([...PYRAMID, [10, 10, 19], [0, 0, 10.002]]));
  expect(levelIn(tin, 10, 10)).toBe(16);
  expect(notes).toMatchObject([{ params: { number: 1, size: "3.000" } }]);
  expect(() =>
    tinOf([
      [0, 0, 1],
      [1, 1, 1],
      [2, 2, 1],
    ]),
  ).toThrow(refusal("tooFewPoints"));
  expect(() => tinOf([])).toThrow(refusal("tooFewPoints"));
});

describe("edges", () => {
  it("trims long ones", () => {
    const points = columnsOf([...grid(20, 5, () => 1), [200, 10, 1]]);
    expect(volumeOf(buildTin(points, { longestEdge: 8 }).tin, 0).area).toBeCloseTo(400, 6);
    expect(() => buildTin(points, { longestEdge: 6 })).toThrow(refusal("allTrimmed"));
    expect(() => buildTin(points, { boundaries: [region(box(0, 30, 9, 40))] })).toThrow(refusal("boundaryMisses"));
  });

  it("cuts a surface off at a boundary, and changes nothing within it", () => {
    fc.assert(
      fc.property(anyGround, anyRing, (ground, corners) => {
        const { tin } = buildTin(columnsOf(ground), { boundaries: [region(corners)] });
        expect(volumeOf(tin, 0).area).toBeCloseTo(shoelace(corners), 3);
        expect(volumeOf(tin, tinOf(ground))).toMatchObject(near({ cut: 0, fill: 0 }, 3));
        // Euler's formula for one piece with no seam.
        const edges = new Set(
          Array.from(tin.faces, (from, at) =>
            [from, tin.faces[at % 3 === 2 ? at - 2 : at + 1]].sort((a, b) => a - b).join(),
          ),
        );
        expect(tin.north.length - edges.size + tin.faces.length / 3).toBe(1);
      }),
      SEEDED,
    );
  });

  it.each([
    ["along its own edges", [region(box(5, 5, 15, 15))], 100],
    ["round it all", [region(box(-5, -5, 25, 25))], 400],
    ["partly beyond it, with a hole", [region(box(2, 2, 30, 12), box(6, 6, 7, 8))], 178],
    ["within one face", [region(box(2, 0.5, 3, 1.5))], 1],
    ["of two that overlap", [region(box(1, 1, 11, 11)), region(box(6, 6, 16, 16))], 175],
  ])("takes a boundary %s", (_, boundaries, size) => {
    const { tin } = buildTin(columnsOf(grid(20, 5, () => 2)), { boundaries });
    expect(volumeOf(tin, 0)).toMatchObject(near({ area: size, cut: 2 * size }, 4));
  });

  it("keeps a trimmed gap open under a boundary", () => {
    const shores = grid(40, 5, () => 1).filter(([x]) => x <= 10 || x >= 30);
    const { tin } = buildTin(columnsOf(shores), {
      longestEdge: 8,
      boundaries: [
        region([
          [1, 1],
          [39, 20],
          [39, 24],
          [1, 5],
        ]),
      ],
    });
    expect(volumeOf(tin, 0).area).toBeCloseTo(4 * 18, 4);
  });
});

it.each([
  [
    "mean",
    [
      [-1, 1, 9],
      [2, 2, 4],
    ],
  ],
  [
    "lowest",
    [
      [-1, 1, 9],
      [3, 1, 2],
    ],
  ],
  [
    "highest",
    [
      [-1, 1, 9],
      [2, 4, 7],
    ],
  ],
] as const)("thins each cell to its %s", (keep, kept) => {
  const thinner = new Thinner(5, keep);
  for (const { east, north, height } of line([-1, 1, 9], [1, 1, 3], [2, 4, 7], [3, 1, 2]))
    thinner.add(east, north, height);
  expect(thinner.finish()).toEqual(columnsOf(kept as never));
});

describe("from features", () => {
  const feature = (shape, places, more = {}) => ({
    shape,
    name: "",
    code: "",
    attributes: {},
    vertices: places.map((place) => ({
      ...spot(place),
      height: place[2] ?? null,
      decimals: [3, 3, 3],
      join: place[3] ?? "continue",
    })),
    ...more,
  });
  const shot = (place, more?) => feature("point", [place], more);
  const closed = (places, more?) => feature("line", [...places, places[0]], more);
  const layer = (features, more = {}) => ({
    name: "Topo",
    system: null,
    table: tableOf(
      features.map((each, at) => ({ id: at + 1, ...each })),
      ["QC"],
    ),
    ...more,
  });
  const build = (layers, recipe = {}, around = {}) =>
    surfaceFrom(layers, recipe, { target: { system: null }, ...around });
  const GROUND = PYRAMID.map((place) => shot(place));

  it("leaves out codes, rejected shots, flat lines and points with no height, and counts each", async () => {
    const others = [
      shot([5, 6, 30], { code: "tree2 oak" }),
      shot([6, 5, 30], { code: "Tree" }),
      shot([7, 5, 30], { attributes: { QC: "rejected" } }),
      shot([8, 5]),
      feature("line", [
        [1, 1, 0],
        [19, 2, 0],
      ]),
    ];
    const { tin, notes } = await build([layer([...GROUND, ...others])], { without: ["TREE"] });
    expect(volumeOf(tin, 10).cut).toBeCloseTo(800, 6);
    expect(notes.map(({ code, params }) => `${code.split(".").at(-1)} ${params.number}`)).toEqual([
      "offGround 2",
      "rejected 1",
      "unlevelled 1",
      "flatLines 1",
    ]);
  });

  it("spans an area that is left out, though its edges there are long", async () => {
    const belt = grid(40, 2, (x, y) => (x > 10 && x < 30 && y > 10 && y < 20 ? 9 : 1));
    const { tin, notes } = await build(
      [layer(belt.map((place) => shot(place)))],
      { longestEdge: 3 },
      { exclusions: [region(box(11, 11, 29, 19))] },
    );
    expect(volumeOf(tin, 0)).toMatchObject(near({ area: 1600, cut: 1600 }));
    expect(notes).toMatchObject([{ code: "terrain.tally.excluded", params: { number: 36 } }]);
  });

  it("takes lines as breaklines unless told not to", async () => {
    const layers = [
      layer(GROUND),
      layer([
        feature("line", [
          [5, 2, 20],
          [15, 2, 20],
        ]),
      ]),
    ];
    const levels = [await build(layers), await build(layers, { lines: "ignored" })].map(({ tin }) =>
      levelIn(tin, 10, 2),
    );
    expect(levels).toEqual([expect.closeTo(20, 6), expect.closeTo(11.2, 6)]);
  });

  it("does not mix kinds of height unless told to", async () => {
    const [target, other] = ["orthometric", "ellipsoidal"].map((kind) => ({
      system: { ...parseSystem("EPSG:4526"), height: { kind, datum: null } },
    }));
    await expect(build([layer(GROUND, other)], {}, { target })).rejects.toEqual(refusal("heightsDiffer"));
    expect((await build([layer(GROUND, other)], {}, { target, acceptsHeights: true })).notes).toMatchObject([
      { code: "heightKindsDiffer" },
    ]);
  });

  describe("that are faces", () => {
    const FACES = { lines: "faces" };
    // The long diagonal is a ridge, which Delaunay's rule would not choose.
    const [north, south] = [2, -4].map((y) =>
      closed([
        [0, 0, 4],
        [20, 0, 4],
        [10, y, 1],
      ]),
    );

    it("keeps them as drawn, from every layer, and each once", async () => {
      const { tin } = await build([layer([north, north]), layer([south])], FACES);
      expect(volumeOf(tin, 0)).toMatchObject(near({ area: 60, cut: 180 }));
    });

    it("takes a drawing of nothing else as faces unasked, so that a notch stays open", async () => {
      const squares = [
        [0, 0],
        [10, 0],
        [0, 10],
      ].map(([x, y]) =>
        feature("area", [
          [x, y, 5],
          [x + 10, y, 5],
          [x + 10, y + 10, 5],
          [x, y + 10, 5],
          [x, y, 5],
        ]),
      );
      expect(volumeOf((await build([layer(squares)])).tin, 0)).toMatchObject(near({ area: 300, cut: 1500 }));
      expect(volumeOf((await build([layer([...squares, shot([5, 5, 5])])])).tin, 0)).toMatchObject(near({ area: 350 }));
    });

    it("divides a concave quadrangle within itself", async () => {
      const { tin } = await build(
        [
          layer([
            closed([
              [0, 0, 1],
              [10, 2, 1],
              [20, 0, 1],
              [10, 10, 1],
            ]),
          ]),
        ],
        FACES,
      );
      expect(volumeOf(tin, 0).area).toBeCloseTo(80, 6);
    });

    it("cuts them off at a boundary", async () => {
      const { tin } = await build([layer([north, south])], FACES, { boundaries: [region(box(-1, -5, 10, 5))] });
      expect(volumeOf(tin, 0)).toMatchObject(near({ area: 30, cut: 90 }, 4));
    });

    it("joins them to another surface's points", async () => {
      const { tin } = await build(
        [layer([north]), { name: "Old", system: null, tin: tinOf(grid(20, 20, () => 4)) }],
        FACES,
      );
      expect([volumeOf(tin, 0).area, levelIn(tin, 10, 2)]).toEqual([expect.closeTo(400, 6), 1]);
    });

    it("refuses a layer with none", async () => {
      await expect(build([layer(GROUND)], FACES)).rejects.toEqual(refusal("noFaces"));
    });
  });

  it("finds boundaries among areas and closed lines, with their arcs", () => {
    const round = closed(
      [
        [0, 0],
        [10, 10, null, "arcMiddle"],
        [20, 0],
        [10, -10, null, "arcMiddle"],
      ],
      { name: "Tank" },
    );
    const { table } = layer([GROUND[0], feature("line", box(0, 0, 5, 5)), closed(box(0, 0, 5, 5)), round]);
    expect(areasIn(table).map((each) => [each.name, new Region(each).size])).toEqual([
      ["#3", 25],
      ["Tank", expect.closeTo(100 * Math.PI, 1)],
    ]);
    expect(() => areasIn(table, [2, 3])).toThrow(refusal("noAreas"));
  });
});

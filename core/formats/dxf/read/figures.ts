import { readAttribute, readLeader, readMultileader, readParagraph, readText } from "./annotations.ts";
import { ellipse, gridOf, indexedFaces, parallelLines, picture, polyline, solid } from "./drawing/compose.ts";
import type { Figure, Vec } from "./drawing/model.ts";
import { ORIGIN, sweepBetween, TURN, UP, WORLD } from "./drawing/space.ts";
import { flatPolyline, readHatch } from "./hatch.ts";
import type { Records } from "./records.ts";
import type { Tables } from "./tables.ts";

type FigureReader = (records: Records, tables: Tables) => Figure | null;

function corners(records: Records): [Vec, Vec, Vec, Vec] {
  const third = records.vec(12);
  return [records.vec(10), records.vec(11), third, records.vec(13, third)];
}

const readArc: FigureReader = (records) => {
  const start = records.angle(50);
  const sweep = records.type === "ARC" ? sweepBetween(start, records.angle(51)) : TURN;
  return {
    kind: "arc",
    normal: records.vec(210, UP),
    centre: records.vec(10),
    radius: records.number(40),
    start,
    sweep,
  };
};

const readSpline: FigureReader = (records) => ({
  kind: "spline",
  degree: records.number(71, 3),
  controls: records.vecs(10),
  knots: records.numbers(40),
  weights: records.numbers(41),
  fits: records.vecs(11),
  startTangent: records.vec(12, ORIGIN),
  endTangent: records.vec(13, ORIGIN),
  closed: (records.number(70) & 1) > 0,
});

/** A helix is a spline, followed by how it was made. */
const readHelix: FigureReader = (records, tables) =>
  records.inside(0, records.findAll(100).at(-1) ?? records.to, () => readSpline(records, tables));

/** Its faces are one list: a count, then as many indexes from 0, and so on. */
const readMesh: FigureReader = (records) => {
  const [start, end] = [records.find(93), records.find(94)];
  const list = records.inside(Math.max(start, 0), end < 0 ? records.to : end, () => records.numbers(90));
  const faces: number[][] = [];
  for (let at = 0; list[at]! > 0; at += list[at]! + 1)
    faces.push(list.slice(at + 1, at + 1 + list[at]!).map((i) => i + 1));
  return indexedFaces(records.vecs(10), faces);
};

const readParallelLines: FigureReader = (records) => {
  const vertices = records.runs(records.findAll(11), () => ({
    at: records.vec(11),
    mitre: records.vec(13),
    offsets: records.runs(records.findAll(74), () => records.number(41)),
  }));
  return parallelLines(vertices, (records.number(71) & 2) > 0);
};

const readInsert: FigureReader = (records) => ({
  kind: "insert",
  normal: records.vec(210, UP),
  block: records.name(2),
  at: records.vec(10),
  scale: [records.number(41) || 1, records.number(42) || 1, records.number(43) || 1],
  rotation: records.angle(50),
  grid: gridOf(records.number(70), records.number(71), records.number(44), records.number(45)),
  attributes: [],
});

const readDimension: FigureReader = (records) =>
  picture(records.name(2), records.vec(12, ORIGIN), records.vec(210, UP));

const readTable: FigureReader = (records, { blockNames }) => {
  const [x, y] = records.vec(11, WORLD.x);
  return picture(blockNames.get(records.name(343)) ?? records.name(2), records.vec(10), UP, Math.atan2(y, x));
};

const readSolid: FigureReader = (records) => solid(corners(records), records.vec(210, UP));

/** By entity type. A POLYLINE is not here, since it is several records. */
export const FIGURE_READERS = new Map(
  Object.entries<FigureReader>({
    POINT: (records) => ({ kind: "point", at: records.vec(10) }),
    LINE: (records) => polyline([records.vec(10), records.vec(11)]),
    LWPOLYLINE: (records) => {
      const line = flatPolyline(records, records.number(38) || records.number(30), (records.number(70) & 1) > 0);
      line.normal = records.vec(210, UP);
      return line;
    },
    ARC: readArc,
    CIRCLE: readArc,
    ELLIPSE: (records) => {
      const [centre, major, normal] = [records.vec(10), records.vec(11), records.vec(210, UP)];
      return ellipse(centre, major, records.number(40, 1), normal, records.number(41), records.number(42, TURN));
    },
    SPLINE: readSpline,
    HELIX: readHelix,
    HATCH: readHatch,
    SOLID: readSolid,
    TRACE: readSolid,
    "3DFACE": (records) => {
      return { kind: "faces", filled: false, faces: [{ corners: corners(records), hiddenEdges: records.number(70) }] };
    },
    MESH: readMesh,
    MLINE: readParallelLines,
    TEXT: readText,
    MTEXT: readParagraph,
    ATTRIB: readAttribute,
    ATTDEF: readAttribute,
    INSERT: readInsert,
    DIMENSION: readDimension,
    ARC_DIMENSION: readDimension,
    LARGE_RADIAL_DIMENSION: readDimension,
    ACAD_TABLE: readTable,
    LEADER: readLeader,
    MULTILEADER: readMultileader,
    MLEADER: readMultileader,
  }),
);

import { indexedFaces, linePolyline, meshCells, type PolylineVertex } from "./drawing/compose.ts";
import { COLOUR_BY_LAYER, type Entity, type Figure, WEIGHT_BY_LAYER } from "./drawing/model.ts";
import { UP } from "./drawing/space.ts";
import { FIGURE_READERS } from "./figures.ts";
import type { Records } from "./records.ts";
import { colourOf, type Tables } from "./tables.ts";

const ENDS = new Set(["", "EOF", "SECTION", "ENDSEC", "BLOCK", "ENDBLK"]);
/** Records that belong to the entity before them. */
const FOLLOWERS = new Set(["VERTEX", "ATTRIB", "SEQEND"]);
const [ATTRIBUTE_HIDDEN, ATTRIBUTE_CONSTANT] = [1, 2];
const OPACITY_GIVEN = 0x2000000;

function entityOf(records: Records, figure: Figure | null): Entity {
  const { type } = records;
  const transparency = records.number(440);
  const isHidden = (type === "ATTRIB" || type === "ATTDEF") && (records.number(70) & ATTRIBUTE_HIDDEN) > 0;
  return {
    type,
    layer: records.name(8) || "0",
    // A table's cells, and the parts of other objects, use the same codes.
    colour: records.inside(0, ownEnd(records), () => colourOf(records, COLOUR_BY_LAYER)),
    lineType: records.name(6),
    lineTypeScale: records.number(48, 1),
    weight: records.number(370, WEIGHT_BY_LAYER),
    opacity: transparency & OPACITY_GIVEN ? transparency & 0xff : 255,
    invisible: isHidden || records.number(60) === 1,
    // An LWPOLYLINE never writes an elevation of zero.
    withoutZ: type !== "LWPOLYLINE" && !records.has(30) && !records.has(38),
    code: records.extended("SOUTH", () => records.name(1000)) ?? "",
    figure,
  };
}

const ownEnd = (records: Records) => (records.type === "ACAD_TABLE" && records.findAll(100)[1]) || records.to;

/** Ends on the record after its last vertex. */
function readPolyline(records: Records): Entity {
  const entity = entityOf(records, null);
  const flags = records.number(70);
  const plane = { normal: records.vec(210, UP), elevation: records.vec(10)[2] };
  const [startWidth, endWidth] = [records.number(40), records.number(41)];
  const [m, n, smoothM, smoothN] = [71, 72, 73, 74].map((code) => records.number(code));
  const vertices: PolylineVertex[] = [];
  const faces: number[][] = [];
  for (records.next(); records.type === "VERTEX"; records.next()) {
    const own = records.number(70);
    if (flags & 64 && !(own & 64) && records.has(71)) faces.push([71, 72, 73, 74].map((code) => records.number(code)));
    else {
      const widths: [number, number] = [records.number(40, startWidth), records.number(41, endWidth)];
      vertices.push({ at: records.vec(10), flags: own, bulge: records.number(42), widths });
      if (records.has(30)) entity.withoutZ = false;
    }
  }
  if (flags & 64) {
    const points = vertices.map(({ at }) => at);
    entity.figure = indexedFaces(points, faces);
  } else if (flags & 16) entity.figure = meshCells(vertices, flags, [m!, n!], [smoothM!, smoothN!]);
  else entity.figure = linePolyline(vertices, (flags & 1) > 0, flags & 8 ? undefined : plane);
  return entity;
}

function readSingle(records: Records, tables: Tables): Entity {
  const read = FIGURE_READERS.get(records.type);
  if (read) return entityOf(records, read(records, tables));
  // What is not drawn may use any code in its own way, so only its start is read.
  return records.inside(0, 1, () => entityOf(records, null));
}

/** Ends on the record after it and its attributes. Null for a definition that only its references show. */
function readEntity(records: Records, tables: Tables, inBlock: boolean): Entity | null {
  if (records.type === "POLYLINE") return readPolyline(records);
  const entity = readSingle(records, tables);
  const { type, figure } = entity;
  const isTemplate = type === "ATTDEF" && !(records.number(70) & ATTRIBUTE_CONSTANT);
  // Outside a block, CAD shows a definition's tag.
  if (isTemplate && figure && "value" in figure) figure.value = records.name(2);
  records.next();
  for (; figure?.kind === "insert" && records.type === "ATTRIB"; records.next()) {
    figure.attributes.push({ tag: records.name(2), entity: readSingle(records, tables) });
  }
  return isTemplate && inBlock ? null : entity;
}

/** The entities of the block whose BLOCK record is the current one. */
export function readBlockEntities(records: Records, tables: Tables): Entity[] {
  const entities: Entity[] = [];
  for (records.next(); !ENDS.has(records.type);) {
    if (records.type === "SEQEND") records.next();
    else {
      const entity = readEntity(records, tables, true);
      if (entity) entities.push(entity);
    }
  }
  return entities;
}

/** Every layout has viewports, even one that was never used. */
const isContent = ({ type }: Records) => !FOLLOWERS.has(type) && type !== "VIEWPORT";

export function countBlockEntities(records: Records): number {
  let count = 0;
  for (records.next(); !ENDS.has(records.type); records.next()) if (isContent(records)) count++;
  return count;
}

/** The entities of the section whose SECTION record is the current one. Those of paper space are only counted. */
export function* readModelSpace(records: Records, tables: Tables, onPaperSpace: () => void): Generator<Entity> {
  for (records.next(); !ENDS.has(records.type);) {
    if (records.type === "SEQEND") records.next();
    else if (records.number(67) === 1) {
      if (isContent(records)) onPaperSpace();
      do records.next();
      while (FOLLOWERS.has(records.type));
    } else yield readEntity(records, tables, false)!;
  }
}

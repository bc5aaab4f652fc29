import * as acad from "@node-projects/acad-ts";
import * as compose from "#core/formats/dxf/read/drawing/compose.ts";
import type { Figure, Vec } from "#core/formats/dxf/read/drawing/model.ts";
import { sweepBetween, TURN, UP } from "#core/formats/dxf/read/drawing/space.ts";
import { leaderOf, multileaderOf, paragraphOf, textOf } from "./annotations.ts";
import { hatchOf } from "./hatch.ts";
import { flat, vec } from "./vectors.ts";

function polylineOf(line: acad.Polyline | acad.LwPolyline): Figure {
  const isLight = line instanceof acad.LwPolyline;
  const width = isLight ? line.constantWidth : 0;
  // The library may list the SEQEND among them.
  const stored = isLight ? line.vertices : [...line.vertices].filter((vertex) => vertex instanceof acad.Vertex);
  const vertices = stored.map((vertex): compose.PolylineVertex => ({
    at: isLight ? flat(vertex.location) : vec(vertex.location),
    flags: vertex.flags,
    bulge: vertex.bulge,
    widths: [vertex.startWidth || width, vertex.endWidth || width],
  }));
  if (line instanceof acad.PolyfaceMesh) {
    const indexes = line.faces.map((face) => [face.index1, face.index2, face.index3, face.index4]);
    const points = vertices.map(({ at }) => at);
    return compose.indexedFaces(points, indexes);
  }
  if (line instanceof acad.PolygonMesh) {
    const smooth = [line.mSmoothSurfaceDensity, line.nSmoothSurfaceDensity];
    return compose.meshCells(vertices, line.flags, [line.mVertexCount, line.nVertexCount], smooth);
  }
  const plane = line instanceof acad.Polyline3D ? undefined : { normal: vec(line.normal), elevation: line.elevation };
  return compose.linePolyline(vertices, line.isClosed, plane);
}

const cornersOf = (face: acad.Solid | acad.Face3D) =>
  [face.firstCorner, face.secondCorner, face.thirdCorner, face.fourthCorner].map(vec) as [Vec, Vec, Vec, Vec];

function referenceOf(insert: acad.Insert): Figure {
  const [block, at] = [insert.block?.name ?? "?", vec(insert.insertPoint)];
  if (insert instanceof acad.TableEntity) {
    return compose.picture(block, at, UP, Math.atan2(insert.horizontalDirection.y, insert.horizontalDirection.x));
  }
  return {
    ...compose.picture(block, at, vec(insert.normal), insert.rotation, [insert.xScale, insert.yScale, insert.zScale]),
    grid: compose.gridOf(insert.columnCount, insert.rowCount, insert.columnSpacing, insert.rowSpacing),
  };
}

/** Null for a type that is not drawn. */
export function figureOf(entity: acad.Entity): Figure | null {
  if (entity instanceof acad.Line) return compose.polyline([vec(entity.startPoint), vec(entity.endPoint)]);
  if (entity instanceof acad.Point) return { kind: "point", at: vec(entity.location) };
  if (entity instanceof acad.LwPolyline || entity instanceof acad.Polyline) return polylineOf(entity);
  if (entity instanceof acad.TextEntity) return textOf(entity);
  if (entity instanceof acad.MText) return paragraphOf(entity);
  if (entity instanceof acad.Insert) return referenceOf(entity);
  if (entity instanceof acad.Hatch) return hatchOf(entity);
  if (entity instanceof acad.Leader) return leaderOf(entity);
  if (entity instanceof acad.MultiLeader) return multileaderOf(entity);
  if (entity instanceof acad.Solid) return compose.solid(cornersOf(entity), vec(entity.normal));
  if (entity instanceof acad.Face3D) {
    return { kind: "faces", filled: false, faces: [{ corners: cornersOf(entity), hiddenEdges: entity.flags }] };
  }
  if (entity instanceof acad.Circle) {
    const [start, end] = entity instanceof acad.Arc ? [entity.startAngle, entity.endAngle] : [0, TURN];
    const { normal, center, radius } = entity;
    return { kind: "arc", normal: vec(normal), centre: vec(center), radius, start, sweep: sweepBetween(start, end) };
  }
  if (entity instanceof acad.Ellipse) {
    const { center, majorAxisEndPoint, radiusRatio, normal, startParameter, endParameter } = entity;
    return compose.ellipse(vec(center), vec(majorAxisEndPoint), radiusRatio, vec(normal), startParameter, endParameter);
  }
  if (entity instanceof acad.Spline) {
    const { degree, knots, weights, isClosed: closed } = entity;
    const [controls, fits] = [entity.controlPoints.map(vec), entity.fitPoints.map(vec)];
    const [startTangent, endTangent] = [vec(entity.startTangent), vec(entity.endTangent)];
    return { kind: "spline", degree, controls, knots, weights, fits, startTangent, endTangent, closed };
  }
  if (entity instanceof acad.Dimension) {
    return compose.picture(entity.block?.name ?? "?", flat(entity.insertionPoint), vec(entity.normal));
  }
  if (entity instanceof acad.Mesh) {
    const indexes = entity.faces.map((face) => face.map((index) => index + 1));
    return compose.indexedFaces(entity.vertices.map(vec), indexes);
  }
  if (entity instanceof acad.MLine) {
    const vertices = entity.vertices.map(({ position, miter, segments }) => {
      return { at: vec(position), mitre: vec(miter), offsets: segments.map(({ parameters }) => parameters[0] ?? 0) };
    });
    return compose.parallelLines(vertices, (entity.flags & acad.MLineFlags.Closed) > 0);
  }
  return null;
}

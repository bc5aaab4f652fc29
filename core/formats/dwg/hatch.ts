import * as acad from "@node-projects/acad-ts";
import { edgeAngles, ellipticEdge, polyline, splineThrough } from "#core/formats/dxf/read/drawing/compose.ts";
import type { Edge, Hatch } from "#core/formats/dxf/read/drawing/model.ts";
import { flat, vec } from "./vectors.ts";

/** The library keeps a vertex's bulge, and a control point's weight, as its Z. */
function edgeOf(edge: acad.HatchBoundaryPathEdge): Edge {
  if (edge instanceof acad.HatchBoundaryPathLine) return polyline([flat(edge.start), flat(edge.end)]);
  if (edge instanceof acad.HatchBoundaryPathPolyline) {
    const points = edge.vertices.map((vertex) => flat(vertex));
    return { ...polyline(points, true), bulges: edge.vertices.map(({ z }) => z) };
  }
  if (edge instanceof acad.HatchBoundaryPathArc) {
    const angles = edgeAngles(edge.startAngle, edge.endAngle, edge.counterClockWise);
    return { kind: "arc", centre: flat(edge.center), radius: edge.radius, ...angles };
  }
  if (edge instanceof acad.HatchBoundaryPathEllipse) {
    const { center, majorAxisEndPoint, minorToMajorRatio, startAngle, endAngle, counterClockWise } = edge;
    return ellipticEdge(
      flat(center),
      flat(majorAxisEndPoint),
      minorToMajorRatio,
      startAngle,
      endAngle,
      counterClockWise,
    );
  }
  const { degree, controlPoints, knots, isRational, fitPoints } = edge as acad.HatchBoundaryPathSpline;
  const controls = controlPoints.map((point) => flat(point));
  const weights = isRational ? controlPoints.map(({ z }) => z) : [];
  return { ...splineThrough(fitPoints.map(vec)), degree, controls, knots, weights };
}

export const hatchOf = (hatch: acad.Hatch): Hatch => ({
  kind: "hatch",
  normal: vec(hatch.normal),
  elevation: hatch.elevation,
  loops: hatch.paths.map(({ edges }) => edges.map(edgeOf)),
  style: hatch.style,
  pattern: hatch.isSolid
    ? null
    : hatch.pattern.lines.map(({ angle, basePoint, offset, dashLengths }) => {
        return { angle, base: flat(basePoint), offset: flat(offset), dashes: dashLengths };
      }),
});

import { geometryAt, type Path } from "#core/formats/export/geometry.ts";
import type { OutputLayer } from "#core/formats/writer.ts";

/** Heights are kept but stay clamped, since a viewer's terrain would bury what was surveyed below it. */
export function geometryOf({ table, digitsAt }: OutputLayer, row: number): string {
  const position = (at: number) => {
    const { east, north, height } = digitsAt(at);
    return `${east},${north}${height && ","}${height}`;
  };
  const path = (vertices: Path) => `<coordinates>${vertices.map(position).join(" ")}</coordinates>`;
  const ring = (vertices: Path, nth: number) => {
    const side = nth === 0 ? "outerBoundaryIs" : "innerBoundaryIs";
    return `<${side}><LinearRing>${path(vertices)}</LinearRing></${side}>`;
  };
  const { kind, parts } = geometryAt(table, row);
  const bodies = parts.map((part) => {
    if (kind === "point") return `<Point>${path(part[0]!)}</Point>`;
    if (kind === "line") return `<LineString><tessellate>1</tessellate>${path(part[0]!)}</LineString>`;
    return `<Polygon><tessellate>1</tessellate>${part.map(ring).join("")}</Polygon>`;
  });
  return parts.length > 1 ? `<MultiGeometry>${bodies.join("")}</MultiGeometry>` : bodies[0]!;
}

/** Where a picture lies, by its area's first four vertices. More viewers know the box than the quadrilateral. */
export function overlayPlace({ table, digitsAt }: OutputLayer, row: number): string {
  const corners = [0, 1, 2, 3].map((nth) => digitsAt(table.vertexStarts[row]! + nth));
  const [a, b, c, d] = [corners[0]!, corners[1]!, corners[2]!, corners[3]!];
  const upright = Number(a.east) < Number(c.east) && Number(a.north) < Number(c.north);
  if (upright && a.north === b.north && b.east === c.east && c.north === d.north && d.east === a.east)
    return `<LatLonBox><north>${c.north}</north><south>${a.north}</south><east>${c.east}</east><west>${a.east}</west></LatLonBox>`;
  const coordinates = corners.map(({ east, north }) => `${east},${north}`).join(" ");
  return `<gx:LatLonQuad xmlns:gx="http://www.google.com/kml/ext/2.2"><coordinates>${coordinates}</coordinates></gx:LatLonQuad>`;
}

import { type Part, polygonOf, STRIDE } from "#core/formats/vector/geometry.ts";
import { childOf, childrenOf, type Element, numberOf, textIn } from "#core/formats/vector/xml.ts";

export interface Geometry {
  parts: Part[];
  /** Of its tracks, one for each vertex. */
  times: string[];
  /** What its tracks measured along the way, by name. */
  series: Map<string, string[]>;
  /** The code of a note about its altitudes. */
  remarks: Set<"altitudesNotHeights" | "altitudesTaken" | "modelsAsPoints">;
  /** Of a point that floats above the ground or the sea floor. */
  relativeAltitude?: number;
}

const UNREADABLE = [NaN, NaN, NaN, 0];

/** Google Earth also takes blanks around the commas, and tuples that are joined by commas. */
export function verticesIn(coordinates: string): number[] {
  const vertices: number[] = [];
  for (const tuple of coordinates
    .split(",")
    .map((piece) => piece.trim())
    .join(",")
    .split(/\s+/)) {
    if (tuple === "") continue;
    const numbers = tuple.replace(/,$/, "").split(",").map(numberOf);
    const width = numbers.length <= 3 ? 3 : joinedWidth(numbers);
    if (width === 0) return UNREADABLE;
    for (let at = 0; at < numbers.length; at += width)
      vertices.push(numbers[at]!, numbers[at + 1] ?? NaN, width === 3 ? (numbers[at + 2] ?? NaN) : NaN, 0);
  }
  return vertices;
}

/** Two or three, whichever keeps each position near the one before. Zero if neither does, as with decimal commas. */
function joinedWidth(numbers: number[]): number {
  const stepsAreShort = (width: number) =>
    numbers.length % width === 0 &&
    numbers.every((value, at) => at < width || at % width === 2 || Math.abs(value - numbers[at - width]!) < 10);
  const isWhole = numbers.every(Number.isInteger);
  return [3, 2].find(stepsAreShort) ?? (numbers.length % 3 === 0 && !isWhole ? 3 : 0);
}

/**
 * Only an absolute altitude is a height. Without a mode a viewer clamps, but survey programs write real heights that way,
 * and viewers write zeros.
 */
function settleHeights(parts: Part[], mode: string, geometry: Geometry): void {
  if (mode === "absolute") return;
  const hasAltitudes = parts.some(({ vertices }) =>
    vertices.some((value, at) => at % STRIDE === 2 && value !== 0 && !Number.isNaN(value)),
  );
  if (hasAltitudes) geometry.remarks.add(mode === "" ? "altitudesTaken" : "altitudesNotHeights");
  if (hasAltitudes && mode === "") return;
  if (hasAltitudes && parts[0]!.kind === "point" && mode.startsWith("relative"))
    geometry.relativeAltitude = parts[0]!.vertices[2];
  for (const { vertices } of parts) for (let at = 2; at < vertices.length; at += STRIDE) vertices[at] = NaN;
}

function trackOf(track: Element, { times, series }: Geometry): Part[] {
  const whens = childrenOf(track, "when");
  // An empty position marks a gap in the receiver's fixes.
  const fixed = childrenOf(track, "coord").flatMap(({ text }, nth) => (text.trim() ? [{ text, nth }] : []));
  const vertices = fixed.flatMap(({ text, nth }) => {
    const [east, north, height] = text
      .trim()
      .split(/[\s,]+/)
      .map(numberOf);
    times.push(whens[nth]?.text.trim() ?? "");
    return [east!, north ?? NaN, height ?? NaN, 0];
  });
  for (const array of childrenOf(childOf(childOf(track, "ExtendedData"), "SchemaData"), "SimpleArrayData")) {
    const name = array.attributes.name ?? "";
    series.set(name, (series.get(name) ?? []).concat(fixed.map(({ nth }) => array.children[nth]?.text.trim() || "-")));
  }
  return [{ kind: "line", vertices }];
}

function partsOf(element: Element, geometry: Geometry): Part[] {
  const verticesOf = (holder: Element) => verticesIn(textIn(holder, "coordinates"));
  const ringsIn = (boundary: string) =>
    childrenOf(element, boundary).flatMap((each) => childrenOf(each, "LinearRing").map(verticesOf));
  switch (element.name) {
    case "Point": {
      // Several positions in a point are one position with decimal commas.
      const vertices = verticesOf(element);
      return [{ kind: "point", vertices: vertices.length > STRIDE ? UNREADABLE : vertices }];
    }
    case "LineString":
    case "LinearRing":
      return [{ kind: "line", vertices: verticesOf(element) }];
    case "Polygon":
      return [
        ...ringsIn("outerBoundaryIs").flatMap((ring) => polygonOf([ring])),
        ...ringsIn("innerBoundaryIs").map((vertices): Part => ({ kind: "hole", vertices })),
      ];
    case "Track":
      return trackOf(element, geometry);
    case "Model": {
      geometry.remarks.add("modelsAsPoints");
      const location = childOf(element, "Location");
      return [
        {
          kind: "point",
          vertices: [...["longitude", "latitude", "altitude"].map((name) => numberOf(textIn(location, name))), 0],
        },
      ];
    }
    default:
      return [];
  }
}

export function geometryOf(placemark: Element): Geometry {
  const geometry: Geometry = { parts: [], times: [], series: new Map(), remarks: new Set() };
  function collect(holder: Element, inheritedMode: string): void {
    for (const element of holder.children) {
      const mode = textIn(element, "altitudeMode") || inheritedMode;
      if (/^Multi(?:Geometry|Track|Point|LineString|Polygon)$/.test(element.name)) collect(element, mode);
      const parts = partsOf(element, geometry);
      settleHeights(parts, mode, geometry);
      for (const part of parts) geometry.parts.push(part);
    }
  }
  collect(placemark, "");
  return geometry;
}

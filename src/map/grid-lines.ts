import { WGS84 } from "#core/geodesy/known-systems.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { createTransform } from "#core/geodesy/transform.ts";
import { METRES_PER_UNIT } from "#core/geodesy/units.ts";
import { boundsOf } from "#core/survey/feature-table.ts";
import type { View } from "./camera.ts";
import { roundStep } from "#core/survey/digits.ts";
import { type Frame, fromMap, metresPerPixel, type Pair, pixelSize, toMap } from "./frame.ts";

export interface GridLine {
  /** The coordinate that is constant along the line. */
  axis: "north" | "east";
  label: string;
  ends: [Pair, Pair];
}

/** From here on a grid line is straight on the map to within a pixel. */
const SITE_ZOOM = 10;
const WIDEST_SPACING_PIXELS = 260;
const MOST_LINES = 80;

interface Ruling {
  toGrid: (position: Pair) => Pair | null;
  fromGrid: (position: Pair) => Pair | null;
  unitsPerPixel: (view: View) => number;
  suffix: string;
}

export function rulingOf(frame: Frame, system: CoordinateSystem | null): Ruling {
  if (frame.kind === "grid" || system?.kind !== "projected") {
    return {
      toGrid: (position) => fromMap(frame, position),
      fromGrid: (position) => toMap(frame, position),
      unitsPerPixel: ({ zoom, centre }) => pixelSize(frame, zoom, centre[1])[0],
      suffix: frame.kind === "earth" ? "°" : "",
    };
  }
  const through = (from: CoordinateSystem, to: CoordinateSystem) => {
    const transform = createTransform(from, to);
    return ([east, north]: Pair): Pair | null => {
      const position = transform.point({ north, east, height: null });
      return position && [position.east, position.north];
    };
  };
  return {
    toGrid: through(WGS84, system),
    fromGrid: through(system, WGS84),
    unitsPerPixel: ({ zoom, centre }) => metresPerPixel(frame, zoom, centre[1]) / METRES_PER_UNIT[system.unit],
    suffix: "",
  };
}

/** Lines at round coordinates, reaching past the view so that a pan does not outrun them. */
export function gridLines(ruling: Ruling, view: View): GridLine[] {
  if (view.zoom < SITE_ZOOM) return [];
  const [west, south, east, north] = view.bounds;
  const corners = [west, east].flatMap((longitude) =>
    [south, north].map((latitude) => ruling.toGrid([longitude, latitude])),
  );
  if (!corners.every((corner) => corner !== null)) return [];
  const box = boundsOf({ east: corners.map((corner) => corner[0]), north: corners.map((corner) => corner[1]) })!;

  const step = roundStep(ruling.unitsPerPixel(view) * WIDEST_SPACING_PIXELS);
  const places = Math.max(0, -Math.floor(Math.log10(step)));
  const [minEast, minNorth, maxEast, maxNorth] = box.map((edge, i) => edge + (i < 2 ? -3 : 3) * step) as typeof box;
  if ((maxEast - minEast + maxNorth - minNorth) / step > MOST_LINES) return [];

  const lines: GridLine[] = [];
  const rule = (axis: GridLine["axis"], from: number, to: number, ends: (at: number) => Pair[]) => {
    for (let i = Math.ceil(from / step); i * step <= to; i++) {
      const [start, end] = ends(i * step).map(ruling.fromGrid);
      if (start && end) lines.push({ axis, label: (i * step).toFixed(places) + ruling.suffix, ends: [start, end] });
    }
  };
  rule("north", minNorth, maxNorth, (at) => [
    [minEast, at],
    [maxEast, at],
  ]);
  rule("east", minEast, maxEast, (at) => [
    [at, minNorth],
    [at, maxNorth],
  ]);
  return lines;
}

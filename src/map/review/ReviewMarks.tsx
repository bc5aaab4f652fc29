import { useMemo } from "react";
import { useStore } from "zustand";
import { OPEN_COLOUR, STATION_MARKS } from "#core/survey/quality/marks.ts";
import { clipLine } from "#core/survey/shapes/clip.ts";
import type { Camera } from "#src/map/camera.ts";
import type { PointSet } from "#src/map/drawn-points.ts";
import type { Frame } from "#src/map/frame.ts";
import { usePalette } from "#src/map/palette.ts";
import { type Easel, Painted, type Painter } from "#src/map/shapes/Painted.tsx";
import { type Station, useMapReview } from "#src/state/map-review.ts";
import { paintArrows } from "./paint-arrows.ts";
import { crowdTest, isInView, type Labeller, labellerOf, pixelOf } from "./pixels.ts";

/** More lines would be a solid fan. */
const MOST_RAYS = 1500;
const BOX_PIXELS = 20;

function paintStations(easel: Easel, stations: (Station | null)[], kind: keyof typeof STATION_MARKS, label: Labeller) {
  const [{ context }, { path, colour }, hasRoom] = [easel, STATION_MARKS[kind], crowdTest(8)];
  let count = 0;
  for (const station of stations) {
    const [x, y] = station ? pixelOf(easel, station.at) : [NaN, NaN];
    if (!station || !isInView(easel, x, y) || !hasRoom(x, y)) continue;
    [context.strokeStyle, context.lineWidth] = [colour, 1.8];
    context.stroke(new Path2D(`M${x} ${y}${path}`));
    label(station.name, x - 12, y + 14, true);
    count++;
  }
  return count;
}

interface Props {
  camera: Camera;
  frame: Frame;
  /** The layer that the verdict is of, if it is on show. */
  judged: PointSet | undefined;
}

/** Lines from the bases, boxes around points that need a decision, control points and arrows. */
export function ReviewMarks({ camera, frame, judged }: Props) {
  const view = useStore(camera.state, (state) => state.settled);
  const { verdict, bases, control, arrows } = useMapReview();
  const palette = usePalette();

  const paint = useMemo((): Painter | null => {
    if (!judged && !control && !arrows) return null;
    return function* (easel) {
      const { context, screen } = easel;
      const label = labellerOf(easel, palette);
      let count = 0;
      if (judged && verdict) {
        const { table, points } = verdict.job;
        const { index, shown } = judged;
        function pixelAt(row: number): [number, number] {
          const vertex = table.vertexStarts[row]!;
          if (shown?.[vertex] === 0) return [NaN, NaN];
          return pixelOf(easel, { north: index.north(vertex), east: index.east(vertex) });
        }
        [context.strokeStyle, context.lineWidth] = [`${STATION_MARKS.base.colour}38`, 1];
        const stride = Math.ceil(points.length / MOST_RAYS);
        for (let at = 0; bases && at < points.length; at += stride) {
          const [station, end] = [bases.stations[bases.ofRow[points[at]!]!], pixelAt(points[at]!)];
          if (!station || Number.isNaN(end[0])) continue;
          for (const { path } of clipLine([...pixelOf(easel, station.at), ...end], screen.box))
            context.stroke(new Path2D(`M${path.join(" ")}`));
        }
        yield;
        const hasRoom = crowdTest(6);
        [context.strokeStyle, context.lineWidth] = [OPEN_COLOUR, 1.2];
        for (let row = verdict.isOpen.indexOf(1); row >= 0; row = verdict.isOpen.indexOf(1, row + 1)) {
          const [x, y] = pixelAt(row);
          if (!isInView(easel, x, y) || !hasRoom(x, y)) continue;
          context.strokeRect(x - BOX_PIXELS / 2, y - BOX_PIXELS / 2, BOX_PIXELS, BOX_PIXELS);
          if (++count % 500 === 0) yield;
        }
        if (bases) count += paintStations(easel, bases.stations, "base", label) || 1;
      }
      if (control) count += paintStations(easel, control, "control", label);
      if (arrows) count += yield* paintArrows(easel, arrows, label);
      return count;
    };
  }, [judged, verdict, bases, control, arrows, palette]);

  return view && <Painted id="review-marks" frame={frame} view={view} paint={paint} />;
}

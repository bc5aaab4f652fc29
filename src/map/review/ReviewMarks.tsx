import { useMemo } from "react";
import { useStore } from "zustand";
import { OPEN_COLOUR, STATION_MARKS } from "#core/survey/quality/marks.ts";
import type { Verdict } from "#core/survey/quality/verdict.ts";
import { clipLine } from "#core/survey/shapes/clip.ts";
import type { Camera } from "#src/map/camera.ts";
import type { PointSet } from "#src/map/drawn-points.ts";
import type { Frame } from "#src/map/frame.ts";
import { usePalette } from "#src/map/palette.ts";
import { type Easel, Painted, type Painter } from "#src/map/shapes/Painted.tsx";
import { SLOTS } from "#src/map/slots.ts";
import { type BasesOnMap, type Station, useMapReview } from "#src/state/map-review.ts";
import { paintArrows } from "./paint-arrows.ts";
import { BOX_PIXELS, crowdTest, isInView, type Labeller, labellerOf, pixelOf } from "./pixels.ts";

/** More lines would be a solid fan. */
const MOST_RAYS = 1500;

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

/** NaN for a point that is not on show. */
function pixelOfRow(easel: Easel, { index, shown }: PointSet, { job }: Verdict, row: number): [number, number] {
  const vertex = job.table.vertexStarts[row]!;
  return shown?.[vertex] === 0 ? [NaN, NaN] : pixelOf(easel, { north: index.north(vertex), east: index.east(vertex) });
}

function* paintRays(easel: Easel, set: PointSet, verdict: Verdict, { stations, ofRow }: BasesOnMap) {
  const [{ context, screen }, { points }] = [easel, verdict.job];
  [context.strokeStyle, context.lineWidth] = [`${STATION_MARKS.base.colour}38`, 1];
  let count = 0;
  for (let at = 0; at < points.length; at += Math.ceil(points.length / MOST_RAYS)) {
    const [station, end] = [stations[ofRow[points[at]!]!], pixelOfRow(easel, set, verdict, points[at]!)];
    if (!station || Number.isNaN(end[0])) continue;
    for (const { path } of clipLine([...pixelOf(easel, station.at), ...end], screen.box))
      context.stroke(new Path2D(`M${path.join(" ")}`));
    if (++count % 500 === 0) yield;
  }
  return count;
}

function* paintBoxes(easel: Easel, set: PointSet, verdict: Verdict) {
  const [{ context }, { isOpen }, hasRoom] = [easel, verdict, crowdTest(BOX_PIXELS / 2)];
  [context.strokeStyle, context.lineWidth] = [OPEN_COLOUR, 1.2];
  let count = 0;
  for (let row = isOpen.indexOf(1); row >= 0; row = isOpen.indexOf(1, row + 1)) {
    const [x, y] = pixelOfRow(easel, set, verdict, row);
    if (!isInView(easel, x, y) || !hasRoom(x, y)) continue;
    context.strokeRect(x - BOX_PIXELS / 2, y - BOX_PIXELS / 2, BOX_PIXELS, BOX_PIXELS);
    if (++count % 500 === 0) yield;
  }
  return count;
}

interface Props {
  camera: Camera;
  frame: Frame;
  /** The layer that the verdict is of, if it is on show. */
  judged: PointSet | undefined;
}

/** Lines from the bases under the dots; above them, boxes on points that need a decision, stations and arrows. */
export function ReviewMarks({ camera, frame, judged }: Props) {
  const view = useStore(camera.state, (state) => state.settled);
  const { verdict, bases, control, arrows } = useMapReview();
  const palette = usePalette();

  const rays = useMemo(
    (): Painter | null => (judged && verdict && bases ? (easel) => paintRays(easel, judged, verdict, bases) : null),
    [judged, verdict, bases],
  );
  const marks = useMemo((): Painter | null => {
    if (!judged && !control && !arrows) return null;
    return function* (easel) {
      const label = labellerOf(easel, palette);
      let count = judged && verdict ? yield* paintBoxes(easel, judged, verdict) : 0;
      if (judged && bases) count += paintStations(easel, bases.stations, "base", label);
      if (control) count += paintStations(easel, control, "control", label);
      if (arrows) count += yield* paintArrows(easel, arrows, label);
      return count;
    };
  }, [judged, verdict, bases, control, arrows, palette]);

  return (
    view && (
      <>
        <Painted id="base-lines" frame={frame} view={view} paint={rays} />
        <Painted id="review-marks" slot={SLOTS.marks} frame={frame} view={view} paint={marks} />
      </>
    )
  );
}

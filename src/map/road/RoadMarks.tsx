import { useMemo } from "react";
import { useStore } from "zustand";
import type { Spot } from "#core/survey/arcs.ts";
import { lengthDigits } from "#core/survey/quality/wording.ts";
import type { Outcome, Shot } from "#core/survey/road/as-built.ts";
import type { Design } from "#core/survey/road/design.ts";
import { beside, poseAlong } from "#core/survey/road/element.ts";
import type { Camera } from "#src/map/camera.ts";
import type { Frame } from "#src/map/frame.ts";
import { usePalette } from "#src/map/palette.ts";
import { crowdTest, isInView, labellerOf } from "#src/map/review/pixels.ts";
import { type Easel, Painted, type Painter } from "#src/map/shapes/Painted.tsx";
import { pixelOfSpot } from "#src/map/sketch/sheet-space.ts";
import { SLOTS } from "#src/map/slots.ts";
import { type Brush, paintRoad, pixelFinder, type Placer } from "./paint-road.ts";

/** Shape as well as colour: too high points up, and too low points down. */
export const OUTCOME_MARKS: Partial<Record<Outcome, { colour: string; path: string }>> = {
  cut: { colour: "#e03131", path: "m0-8l7.5 13h-15z" },
  fill: { colour: "#1c7ed6", path: "m0 8l7.5-13h-15z" },
  within: { colour: "#2f9e44", path: "m-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0" },
};

/** About the width of "-0.000". */
const DIFFERENCE_PIXELS = 42;
const MOST_DIFFERENCES = 400;

function* paintShots(brush: Brush, design: Design, shots: Shot[]): Generator<void, number> {
  const { context, pixel, label } = brush;
  // The road has a picture of its own. Painted here and wiped, it leaves the room of its labels taken.
  yield* paintRoad(brush, design);
  const [left, top, right, bottom] = brush.screen.box;
  context.clearRect(left, top, right - left, bottom - top);
  const hasRoom = crowdTest(10);
  const marked: { x: number; y: number; text: string | null }[] = [];
  for (const isBeyond of [true, false]) {
    for (const [nth, shot] of shots.entries()) {
      if (nth % 2000 === 1999) yield;
      const mark = OUTCOME_MARKS[shot.outcome];
      if (!mark || isBeyond === (shot.outcome === "within")) continue;
      const [x, y] = pixel(shot);
      if (!isInView(brush, x, y) || !hasRoom(x, y)) continue;
      Object.assign(context, { strokeStyle: mark.colour, lineWidth: 1.8 });
      context.stroke(new Path2D(`M${x} ${y}${mark.path}`));
      marked.push({ x, y, text: isBeyond ? lengthDigits(shot.difference!, true) : null });
    }
  }
  // A difference is written below and to one side, where no other mark lies under it.
  const isFree = (x: number, y: number) =>
    !marked.some((mark) => Math.abs(mark.x - x) < DIFFERENCE_PIXELS / 2 + 6 && Math.abs(mark.y - y) < 12);
  for (const { x, y, text } of marked.slice(0, MOST_DIFFERENCES)) {
    const side = text && [-1, 1].find((sign) => isFree(x + sign * (10 + DIFFERENCE_PIXELS / 2), y + 12));
    if (side) label(text, x + side * 10, y + 12, side < 0);
  }
  return marked.length;
}

interface Props {
  camera: Camera;
  frame: Frame;
  design: Design;
  place: Placer;
}

/** The road that is being edited, and the verdict on each point that was checked against it. */
export function RoadMarks({ camera, frame, design, place, shots }: Props & { shots: Shot[] | null }) {
  const view = useStore(camera.state, (state) => state.settled);
  const colours = usePalette();
  const [road, verdicts] = useMemo((): [Painter, Painter | null] => {
    const brushOf = (easel: Easel): Brush => ({
      ...easel,
      colours,
      pixel: pixelFinder(easel, place),
      label: labellerOf(easel, colours),
    });
    return [
      (easel) => paintRoad(brushOf(easel), design),
      shots && ((easel) => paintShots(brushOf(easel), design, shots)),
    ];
  }, [design, place, shots, colours]);
  return (
    view && (
      <>
        <Painted id="road" slot={SLOTS.marks} frame={frame} view={view} paint={road} />
        <Painted id="as-built" slot={SLOTS.marks} frame={frame} view={view} paint={verdicts} />
      </>
    )
  );
}

/** The station cursor across the road, and the staked or located point with its line to the centre. */
export function RoadCursor({
  camera,
  frame,
  design,
  place,
  along,
  pin,
}: Props & { along: number | null; pin: (Spot & { along: number }) | null }) {
  useStore(camera.state, (state) => state.live);
  const { accent, halo } = usePalette();
  const pixel = (spot: Spot) => {
    const placed = place(spot);
    const found = placed && pixelOfSpot(camera, frame, placed);
    return found && !Number.isNaN(found[0]) ? found : null;
  };
  const pose = along === null ? null : poseAlong(design.elements, along);
  const [centre, right] = pose ? [pixel(pose), pixel(beside(pose, 1))] : [];
  const [point, foot] = pin ? [pixel(pin), pixel(poseAlong(design.elements, pin.along))] : [];
  const turn = centre && right ? (Math.atan2(right[1] - centre[1], right[0] - centre[0]) * 180) / Math.PI : 0;
  return (
    <svg
      aria-hidden
      fill="none"
      stroke={accent}
      style={{ position: "absolute", inset: 0, width: "100%", height: "100%", pointerEvents: "none" }}
    >
      {centre && (
        <g data-road-cursor transform={`translate(${centre.join(" ")}) rotate(${turn})`}>
          <path d="M-26 0H26" stroke={halo} strokeWidth="5" />
          <path d="M-26 0H26" strokeWidth="2" />
          <circle r="4" fill={accent} stroke={halo} strokeWidth="1.5" />
        </g>
      )}
      {point && foot && (
        <g strokeWidth="2">
          <path d={`M${foot.join(" ")}L${point.join(" ")}`} strokeDasharray="3 3" strokeWidth="1.5" />
          <path
            data-road-pin
            transform={`translate(${point.join(" ")})`}
            d="M-12 0H12M0-12V12M-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0"
          />
        </g>
      )}
    </svg>
  );
}

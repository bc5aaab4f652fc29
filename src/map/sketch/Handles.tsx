import { type PointerEvent, useRef } from "react";
import { useStore } from "zustand";
import type { Spot } from "#core/survey/arcs.ts";
import type { Handle } from "#core/survey/drawing/handles.ts";
import { LEAST_DRAG_PIXELS } from "#machines/box-select/box-select-machine.ts";
import type { Camera } from "#src/map/camera.ts";
import { boundsFromMap, type Frame } from "#src/map/frame.ts";
import { usePalette } from "#src/map/palette.ts";
import { useMedia } from "#src/state/preferences.ts";
import { pixelOfSpot } from "./sheet-space.ts";
import type { MapPointer } from "./use-map-clicks.ts";

interface Props {
  camera: Camera;
  frame: Frame;
  /** `spot` is in the frame's data coordinates. */
  handles: { handle: Handle; spot: Spot }[];
  picked: number | null;
  onTap: (handle: Handle) => void;
  onGrab: (handle: Handle) => void;
  onDrag: (drag: MapPointer) => void;
  /** Null when the browser took the pointer away. */
  onDrop: (drag: MapPointer | null) => void;
}

const MOST_HANDLES = 600;
const MARKS = {
  corner: "M-4.5-4.5h9v9h-9z",
  arcMiddle: "M0-6l6 6-6 6-6-6z",
  side: "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
};

/** Those in view that can be told apart: zooming in brings the rest. Vertices come before the sides between them. */
function inView({ camera, frame, handles, picked }: Props, apart: number) {
  const view = camera.state.getState().live;
  const [, south, , north] = boundsFromMap(frame, view?.bounds ?? [0, 0, 0, 0]);
  const { left, top, right, bottom } = camera.visibleBox();
  const rank = ({ kind, index }: Handle) => (kind === "side" ? 2 : index === picked ? 0 : 1);
  const near = handles.filter(({ spot }) => spot.north >= south && spot.north <= north);
  const shown: { handle: Handle; x: number; y: number }[] = [];
  for (const { handle, spot } of near.sort((one, other) => rank(one.handle) - rank(other.handle))) {
    const [x, y] = pixelOfSpot(camera, frame, spot);
    if (x < left || x > right || y < top || y > bottom) continue;
    const least = handle.kind === "side" ? apart * 2 : apart;
    if (shown.some((other) => Math.hypot(other.x - x, other.y - y) < least)) continue;
    if (shown.push({ handle, x, y }) === MOST_HANDLES) break;
  }
  return shown;
}

/** The vertices of one feature, and the middles of its sides, to drag with a mouse or a finger. */
export function Handles(props: Props) {
  const { camera, picked, onTap, onGrab, onDrag, onDrop } = props;
  useStore(camera.state, (state) => state.live);
  const { accent, halo } = usePalette();
  const radius = useMedia("(pointer: coarse)") ? 22 : 9;
  const press = useRef<{ handle: Handle; x: number; y: number; dragging: boolean } | null>(null);
  const shown = inView(props, radius === 9 ? 9 : 16);

  function pixelOf({ clientX, clientY, currentTarget }: PointerEvent): [number, number] {
    const { left, top } = currentTarget.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }
  const dragOf = (event: PointerEvent): MapPointer => ({
    position: camera.unproject(pixelOf(event)),
    altKey: event.altKey,
  });

  function down(event: PointerEvent) {
    if (event.button !== 0) return;
    const [x, y] = pixelOf(event);
    // Targets for fingers overlap, so the nearest is taken rather than the top one.
    const away = (each: (typeof shown)[number]) => Math.hypot(each.x - x, each.y - y);
    const { handle } = shown.reduce((best, each) => (away(each) < away(best) ? each : best));
    event.currentTarget.setPointerCapture(event.pointerId);
    press.current = { handle, x, y, dragging: false };
  }
  function move(event: PointerEvent) {
    const held = press.current;
    const [x, y] = pixelOf(event);
    if (!held || (!held.dragging && Math.hypot(x - held.x, y - held.y) < LEAST_DRAG_PIXELS)) return;
    if (!held.dragging) onGrab(held.handle);
    held.dragging = true;
    onDrag(dragOf(event));
  }
  function end(drag: MapPointer | null) {
    const held = press.current;
    press.current = null;
    if (held?.dragging) onDrop(drag);
    else if (held && drag) onTap(held.handle);
  }

  return (
    <svg
      aria-hidden
      stroke={accent}
      strokeWidth="2"
      style={{
        position: "absolute",
        inset: 0,
        width: "100%",
        height: "100%",
        pointerEvents: "none",
        touchAction: "none",
      }}
      onPointerDown={down}
      onPointerMove={move}
      onPointerUp={(event) => end(dragOf(event))}
      onPointerCancel={() => end(null)}
    >
      {shown.map(({ handle: { kind, index }, x, y }) => (
        <g key={`${kind} ${index}`} data-handle={`${kind} ${index}`} transform={`translate(${x} ${y})`}>
          <circle r={radius} fill="none" stroke="none" style={{ pointerEvents: "all", cursor: "move" }} />
          <path
            d={MARKS[kind]}
            fill={kind !== "side" && index === picked ? accent : halo}
            strokeWidth={kind === "side" ? 1 : 2}
            transform={kind !== "side" && index === picked ? "scale(1.3)" : undefined}
          />
        </g>
      ))}
    </svg>
  );
}

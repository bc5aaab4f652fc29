import { useStore } from "zustand";
import type { Camera } from "./camera.ts";
import { type Frame, type Pair, toMap } from "./frame.ts";
import { usePalette } from "./palette.ts";

interface Props {
  camera: Camera;
  frame: Frame;
  /** In the frame's data coordinates. A square marks a surveyed point, and a ring a free one. One with no name gets its number. */
  corners: { at: Pair; snapped: boolean; named: boolean }[];
}

/** In screen pixels rather than as a map layer, whose tiles would round the corners off their points. */
export function MeasureLine({ camera, frame, corners }: Props) {
  useStore(camera.state, (state) => state.live);
  const { land, mark } = usePalette();
  const pixels = corners.map(({ at }) => camera.project(toMap(frame, at)));
  const points = pixels.join(" ");
  return (
    <svg
      aria-hidden
      fill="none"
      stroke={mark}
      strokeWidth="2"
      style={{ position: "absolute", inset: 0, width: "100%", height: "100%", pointerEvents: "none" }}
    >
      {pixels.length > 2 && (
        <polygon points={points} fill={mark} fillOpacity="0.08" strokeWidth="1" strokeDasharray="4" />
      )}
      <polyline points={points} strokeLinejoin="round" />
      {pixels.map(([x, y], i) => (
        <g key={i} transform={`translate(${x} ${y})`}>
          {corners[i]!.snapped ? <rect x="-7" y="-7" width="14" height="14" /> : <circle r="4" fill={land} />}
          {!corners[i]!.named && (
            <text x="-10" y="-10" textAnchor="end" fill={mark} stroke={land} strokeWidth="3" paintOrder="stroke">
              {`(${i + 1})`}
            </text>
          )}
        </g>
      ))}
    </svg>
  );
}

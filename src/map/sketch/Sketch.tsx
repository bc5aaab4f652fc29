import { useStore } from "zustand";
import type { Spot } from "#core/survey/arcs.ts";
import type { Camera } from "#src/map/camera.ts";
import type { Frame } from "#src/map/frame.ts";
import { usePalette } from "#src/map/palette.ts";
import { pixelOfSpot } from "./sheet-space.ts";

type CursorKind = "point" | "vertex" | "line" | "arc" | "own" | "free" | "typed";

/** All in the frame's data coordinates. */
interface Props {
  camera: Camera;
  frame: Frame;
  lines: { spots: Spot[]; look: "drawn" | "pending" | "filled" }[];
  dots: Spot[];
  cursor: { at: Spot; kind: CursorKind; caption: string[] } | null;
  /** The place that a refusal is about. */
  fault: Spot | null;
}

const SQUARE = "M-8-8h16v16h-16z";
const HOURGLASS = "M-7-7h14l-14 14h14z";
/** As in CAD, the shape says what was snapped to. */
const CURSORS: Record<CursorKind, string> = {
  point: SQUARE,
  vertex: SQUARE,
  own: SQUARE,
  line: HOURGLASS,
  arc: HOURGLASS,
  free: "",
  typed: "M-12 0h8m8 0h8M0-12v8m0 8v8",
};
const FAULT = "#e03131";

/** In screen pixels rather than as a map layer, whose tiles would round the corners off their points. */
export function Sketch({ camera, frame, lines, dots, cursor, fault }: Props) {
  useStore(camera.state, (state) => state.live);
  const { accent, halo, mark } = usePalette();
  const pixel = (spot: Spot) => pixelOfSpot(camera, frame, spot);
  const place = (spot: Spot) => `translate(${pixel(spot).join(" ")})`;
  const { left, right } = camera.visibleBox();
  const leftward = cursor && pixel(cursor.at)[0] > right - Math.min((right - left) / 2, 240);

  return (
    <svg
      aria-hidden
      data-sketch
      fill="none"
      stroke={accent}
      strokeWidth="2"
      strokeLinejoin="round"
      style={{ position: "absolute", inset: 0, width: "100%", height: "100%", pointerEvents: "none" }}
    >
      {lines.map(({ spots, look }, i) => {
        const points = spots.map(pixel).join(" ");
        return look === "filled" ? (
          <polygon key={i} points={points} fill={accent} fillOpacity="0.1" strokeWidth="1" strokeDasharray="4" />
        ) : (
          <g key={i}>
            <polyline points={points} stroke={halo} strokeWidth="4" strokeOpacity="0.7" />
            <polyline points={points} strokeDasharray={look === "pending" ? "6 4" : undefined} />
          </g>
        );
      })}
      {dots.map((spot, i) => (
        <circle key={i} transform={place(spot)} r="3.5" fill={halo} />
      ))}
      {fault && <circle transform={place(fault)} r="11" stroke={FAULT} strokeWidth="3" />}
      {cursor && (
        <g transform={place(cursor.at)}>
          <path d={CURSORS[cursor.kind]} stroke={halo} strokeWidth="4" />
          <path d={CURSORS[cursor.kind]} stroke={mark} />
          {cursor.caption.map((text, i) => (
            <text
              key={i}
              x={leftward ? -16 : 16}
              y={26 + i * 16}
              textAnchor={leftward ? "end" : "start"}
              fill={mark}
              stroke={halo}
              strokeWidth="4"
              paintOrder="stroke"
              style={{ font: `12px "Inter Variable", sans-serif`, fontVariantNumeric: "tabular-nums" }}
            >
              {text}
            </text>
          ))}
        </g>
      )}
    </svg>
  );
}

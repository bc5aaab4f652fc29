import type { MultiLineString } from "geojson";
import { type CSSProperties, useMemo } from "react";
import { Layer, Source } from "react-map-gl/maplibre";
import { useStore } from "zustand";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { Camera } from "./camera.ts";
import type { Frame } from "./frame.ts";
import { type GridLine, gridLines, rulingOf } from "./grid-lines.ts";
import { usePalette } from "./palette.ts";
import { SLOTS } from "./slots.ts";

interface Props {
  camera: Camera;
  frame: Frame;
  /** Null rules the Earth in degrees. */
  system: CoordinateSystem | null;
}

export function CoordinateGrid({ camera, frame, system }: Props) {
  const view = useStore(camera.state, (state) => state.settled);
  const ruling = useMemo(() => rulingOf(frame, system), [frame, system]);
  const lines = useMemo(() => (view ? gridLines(ruling, view) : []), [ruling, view]);
  const data = useMemo(
    (): MultiLineString => ({ type: "MultiLineString", coordinates: lines.map(({ ends }) => ends) }),
    [lines],
  );
  return (
    <>
      <Source id="grid" type="geojson" data={data} maxzoom={24}>
        <Layer id="grid" type="line" beforeId={SLOTS.grid} paint={{ "line-color": usePalette().grid }} />
      </Source>
      <GridLabels camera={camera} lines={lines} />
    </>
  );
}

/** Keeps labels clear of each other in the corners, and of the scale bar. */
const CORNER_PIXELS = 100;

/** Each value stands where its line leaves the visible part, as on the margin of a plan. */
function GridLabels({ camera, lines }: { camera: Camera; lines: GridLine[] }) {
  useStore(camera.state, (state) => state.live);
  const { faintInk, land } = usePalette();
  const { left, top, right, bottom } = camera.visibleBox();
  const look: CSSProperties = {
    position: "absolute",
    font: "12px/16px 'Inter Variable'",
    color: faintInk,
    background: land,
    padding: "0 3px",
    pointerEvents: "none",
  };

  return lines.map(({ axis, label, ends }) => {
    const [[x1, y1], [x2, y2]] = [camera.project(ends[0]), camera.project(ends[1])];
    const level = Math.abs(x2 - x1) > Math.abs(y2 - y1);
    const x = level ? left + 4 : x1 + ((bottom - y1) * (x2 - x1)) / (y2 - y1);
    const y = level ? y1 + ((left - x1) * (y2 - y1)) / (x2 - x1) : bottom - 2;
    const inside = level
      ? y > top + 16 && y < bottom - CORNER_PIXELS
      : x > left + CORNER_PIXELS / 2 && x < right - CORNER_PIXELS / 2;
    const transform = level ? "translateY(-50%)" : "translate(-50%, -100%)";
    return (
      inside && (
        <span key={axis + label} aria-hidden style={{ ...look, left: x, top: y, transform }}>
          {label}
        </span>
      )
    );
  });
}

import "maplibre-gl/dist/maplibre-gl.css";
import { LngLat } from "maplibre-gl";
import workerUrl from "maplibre-gl/dist/maplibre-gl-worker.mjs?url";
import { type ReactNode, useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { Map, type MapLayerMouseEvent } from "react-map-gl/maplibre";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { Basemap } from "./Basemap.tsx";
import { type Camera, workspaceCamera } from "./camera.ts";
import { CoordinateGrid } from "./CoordinateGrid.tsx";
import { EARTH, type Frame, type Pair, toMap } from "./frame.ts";
import { usePalette } from "./palette.ts";
import { followsTakenClick, useTakenMap } from "./sketch/taken-map.ts";
import { EMPTY_STYLE } from "./slots.ts";

export interface MapClick {
  position: Pair;
  zoom: number;
  /** Shift, Ctrl or Cmd was held. */
  adding: boolean;
}

interface Props {
  camera: Camera;
  frame: Frame;
  gridSystem: CoordinateSystem | null;
  cursor?: string;
  onClick?: (click: MapClick) => void;
  /** Returning true keeps the map from zooming in by itself. */
  onDoubleClick?: (click: MapClick) => boolean;
  children?: ReactNode;
}

const [LEAST_ZOOM, MOST_ZOOM] = [-0.5, 24];

/** MapLibre would keep the canvas filled with the world, so on a phone a southern site could not leave the drawer. */
const withinWorld = ({ lng, lat }: LngLat, zoom: number) => ({
  center: new LngLat(...toMap(EARTH, [lng, lat])),
  zoom: Math.max(LEAST_ZOOM, Math.min(MOST_ZOOM, zoom)),
});

function clickOf({ lngLat, target, originalEvent: { shiftKey, ctrlKey, metaKey } }: MapLayerMouseEvent): MapClick {
  return { position: lngLat.toArray(), zoom: target.getZoom(), adding: shiftKey || ctrlKey || metaKey };
}

export function MapCanvas({ camera, frame, gridSystem, cursor, onClick, onDoubleClick, children }: Props) {
  const { t } = useTranslation();
  const { sea } = usePalette();
  const [status, setStatus] = useState<"loading" | "loaded" | "unsupported">("loading");
  const taken = useTakenMap((state) => state.taken) && camera === workspaceCamera;
  useEffect(() => () => camera.attach(null), [camera]);

  if (status === "unsupported") {
    return (
      <p role="alert" style={{ position: "absolute", inset: 0, display: "grid", placeContent: "center", padding: 24 }}>
        {t("map.unsupported")}
      </p>
    );
  }
  return (
    <Map
      workerUrl={workerUrl}
      mapStyle={EMPTY_STYLE}
      initialViewState={{ longitude: 20, latitude: 28, zoom: 1.3 }}
      style={{ position: "absolute", inset: 0, background: frame.kind === "earth" ? sea : undefined }}
      locale={{ "Map.Title": t("map.title") }}
      maxZoom={MOST_ZOOM}
      minZoom={LEAST_ZOOM}
      transformConstrain={withinWorld}
      maxPitch={0}
      fadeDuration={0}
      boxZoom={false}
      attributionControl={false}
      cursor={taken ? "crosshair" : cursor}
      onLoad={({ target }) => {
        camera.attach(target);
        setStatus("loaded");
      }}
      // Without a map as its target, the error is that none could be made. A street tile that fails is no matter.
      onError={({ target }) => !target && setStatus("unsupported")}
      onMove={() => camera.follow(false)}
      onMoveEnd={() => camera.follow(true)}
      onMouseMove={({ lngLat }) => camera.state.setState({ pointer: lngLat.wrap().toArray() })}
      onMouseOut={() => camera.state.setState({ pointer: null })}
      onClick={(event) => !taken && onClick?.(clickOf(event))}
      onDblClick={(event) =>
        (taken || followsTakenClick(event.originalEvent) || onDoubleClick?.(clickOf(event))) && event.preventDefault()
      }
    >
      {status === "loaded" && (
        <>
          <Basemap onEarth={frame.kind === "earth"} credited={camera !== workspaceCamera} />
          <CoordinateGrid camera={camera} frame={frame} system={gridSystem} />
          {children}
        </>
      )}
    </Map>
  );
}

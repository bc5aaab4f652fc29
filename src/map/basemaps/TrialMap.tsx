import "maplibre-gl/dist/maplibre-gl.css";
import workerUrl from "maplibre-gl/dist/maplibre-gl-worker.mjs?url";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { Map, useMap } from "react-map-gl/maplibre";
import type { Basemap } from "#core/contract/schemas/basemaps.ts";
import type { Bounds } from "#core/survey/features.ts";
import { Backdrop } from "#src/map/Basemap.tsx";
import { EMPTY_STYLE } from "#src/map/slots.ts";
import { SetsOnMap } from "./TileLayers.tsx";
import { useTileSets } from "./use-tile-sets.ts";

function Tiles({ source }: { source: Basemap }) {
  const sets = useTileSets(source);
  const map = useMap().current;
  useEffect(() => {
    if (!sets[0] || !map) return;
    const { bounds, minZoom } = sets[0];
    const { lng, lat } = map.getCenter();
    if (bounds && (lng < bounds[0] || lat < bounds[1] || lng > bounds[2] || lat > bounds[3])) {
      map.fitBounds(bounds, { duration: 0 });
    }
    if (map.getZoom() < minZoom) map.jumpTo({ zoom: minZoom });
  }, [sets, map]);
  return <SetsOnMap sets={sets} imagery={source.imagery} />;
}

/** One source by itself. It starts over `site`, unless the source says that it lies elsewhere. */
export default function TrialMap({ source, site }: { source: Basemap; site: Bounds | null }) {
  const { t } = useTranslation();
  const [loaded, setLoaded] = useState(false);
  return (
    <Map
      workerUrl={workerUrl}
      mapStyle={EMPTY_STYLE}
      initialViewState={
        site ? { bounds: site, fitBoundsOptions: { maxZoom: 14 } } : { longitude: 60, latitude: 30, zoom: 1 }
      }
      style={{ position: "absolute", inset: 0 }}
      locale={{ "Map.Title": t("map.title") }}
      maxPitch={0}
      attributionControl={false}
      onLoad={() => setLoaded(true)}
      // The dialog words a tile's failure.
      onError={() => {}}
    >
      {loaded && (
        <>
          <Backdrop onEarth />
          <Tiles source={source} />
        </>
      )}
    </Map>
  );
}

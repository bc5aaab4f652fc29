import { useQuery } from "@tanstack/react-query";
import { lazy, Suspense } from "react";
import { Layer, Source } from "react-map-gl/maplibre";
import { useChosenBasemap } from "#src/state/basemaps.ts";
import { BasemapCredit } from "./BasemapCredit.tsx";
import { SLOTS } from "./slots.ts";
import { usePalette } from "./palette.ts";
import { loadWorldOutline } from "./world-outline.ts";

const TileLayers = lazy(() => import("./basemaps/TileLayers.tsx"));

/** The outline is kilometres coarse, so it fades before it could put a site in the sea. */
const OUTLINE_FADES = [7, 9] as const;

/** What needs no other server. */
export function Backdrop({ onEarth }: { onEarth: boolean }) {
  const { sea, land, coast } = usePalette();
  const { data: outline } = useQuery({
    queryKey: ["worldOutline"],
    queryFn: loadWorldOutline,
    gcTime: Infinity,
    enabled: onEarth,
  });
  const [from, to] = OUTLINE_FADES;

  return (
    <>
      <Layer
        id="ground"
        type="background"
        beforeId={SLOTS.ground}
        paint={{ "background-color": onEarth ? ["interpolate", ["linear"], ["zoom"], from, sea, to, land] : land }}
      />
      {onEarth && outline && (
        <Source id="outline" type="geojson" data={outline} maxzoom={6}>
          <Layer
            id="land"
            type="fill"
            beforeId={SLOTS.outline}
            maxzoom={to}
            paint={{ "fill-color": land, "fill-outline-color": coast }}
          />
        </Source>
      )}
    </>
  );
}

/** Docks cover the corners of the workspace's map, so there the credit is shown elsewhere. */
export function Basemap({ onEarth, credited }: { onEarth: boolean; credited?: boolean }) {
  const source = useChosenBasemap();
  return (
    <>
      <Backdrop onEarth={onEarth} />
      <Suspense>{onEarth && source && <TileLayers source={source} />}</Suspense>
      {onEarth && credited && <BasemapCredit />}
    </>
  );
}

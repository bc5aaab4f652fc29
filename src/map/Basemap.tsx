import { useQuery } from "@tanstack/react-query";
import { Layer, Source } from "react-map-gl/maplibre";
import { usePreferences, useColourMode } from "#src/state/preferences.ts";
import { useAuth } from "#src/state/auth.ts";
import { SLOTS } from "./slots.ts";
import { usePalette } from "./palette.ts";
import { loadWorldOutline } from "./world-outline.ts";

/** The outline is kilometres coarse, so it fades before it could put a site in the sea. */
const OUTLINE_FADES = [7, 9] as const;

export function Basemap({ onEarth }: { onEarth: boolean }) {
  const { sea, land, coast } = usePalette();
  const dark = useColourMode() === "dark";
  const streetMap = useAuth().environment?.streetMap;
  const streetsWanted = usePreferences((preferences) => preferences.streetMap === "on");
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
      {onEarth && streetsWanted && streetMap && (
        <Source id="streets" type="raster" tiles={[streetMap.tiles]} tileSize={256} maxzoom={streetMap.maxZoom}>
          <Layer
            id="streets"
            type="raster"
            beforeId={SLOTS.streets}
            paint={{ "raster-saturation": -0.6, "raster-opacity": 0.85, "raster-brightness-max": dark ? 0.4 : 1 }}
          />
        </Source>
      )}
    </>
  );
}

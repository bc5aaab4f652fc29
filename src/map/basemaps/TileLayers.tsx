import { Layer, Source } from "react-map-gl/maplibre";
import type { Basemap } from "#core/contract/schemas/basemaps.ts";
import { usePalette } from "#src/map/palette.ts";
import { SLOTS } from "#src/map/slots.ts";
import { useColourMode } from "#src/state/preferences.ts";
import { TILE_PIXELS } from "./services.ts";
import { type ServedSet, useTileSets } from "./use-tile-sets.ts";

/** Vector tiles come with no style, so each layer is drawn quietly by what its name suggests. */
function vectorLayers(source: string, names: string[], { sea, land, coast }: ReturnType<typeof usePalette>) {
  const common = (name: string, part: string) =>
    ({ id: `${source}-${part}-${name}`, source, "source-layer": name, beforeId: SLOTS.streets }) as const;
  const isWater = (name: string) => /water|ocean/i.test(name);
  const isGround = (name: string) => /^(earth|land)$/i.test(name);
  const areas = names.toSorted((a, b) => Number(isGround(b)) - Number(isGround(a)));
  return [
    ...areas.map((name) => (
      <Layer
        key={`area ${name}`}
        {...common(name, "area")}
        type="fill"
        filter={["==", ["geometry-type"], "Polygon"]}
        paint={{
          "fill-color": isWater(name) ? sea : isGround(name) ? land : coast,
          "fill-opacity": isWater(name) || isGround(name) ? 1 : /building/i.test(name) ? 0.6 : 0.2,
        }}
      />
    )),
    ...names.map((name) => (
      <Layer
        key={`line ${name}`}
        {...common(name, "line")}
        type="line"
        filter={["==", ["geometry-type"], "LineString"]}
        paint={{
          "line-color": isWater(name) ? sea : coast,
          "line-width": ["interpolate", ["linear"], ["zoom"], 10, 0.7, 18, 3],
        }}
      />
    )),
  ];
}

function SetLayers({ set, imagery }: { set: ServedSet; imagery: boolean }) {
  const palette = usePalette();
  const dark = useColourMode() === "dark";
  const { protocol: id, minZoom, maxZoom, bounds } = set;
  const source = {
    id,
    tiles: [`${id}://tiles/{z}/{x}/{y}`],
    minzoom: minZoom,
    maxzoom: maxZoom,
    ...(bounds && { bounds }),
  };
  if (set.vectorLayers) {
    return (
      <Source type="vector" {...source}>
        {vectorLayers(id, set.vectorLayers, palette)}
      </Source>
    );
  }
  // The data's ink is dark in the light theme and light in the dark one, and has to stand out from a photograph too.
  const paint = imagery
    ? { "raster-saturation": 0, "raster-opacity": dark ? 1 : 0.8, "raster-brightness-max": dark ? 0.75 : 1 }
    : { "raster-saturation": -0.6, "raster-opacity": 0.85, "raster-brightness-max": dark ? 0.4 : 1 };
  return (
    <Source type="raster" tileSize={TILE_PIXELS} {...source}>
      <Layer id={id} type="raster" beforeId={SLOTS.streets} paint={paint} />
    </Source>
  );
}

export function SetsOnMap({ sets, imagery }: { sets: ServedSet[]; imagery: boolean }) {
  return sets.map((set) => <SetLayers key={set.protocol} set={set} imagery={imagery} />);
}

export default function TileLayers({ source }: { source: Basemap }) {
  return <SetsOnMap sets={useTileSets(source)} imagery={source.imagery} />;
}

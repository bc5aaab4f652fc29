import type { FeatureCollection, Point } from "geojson";
import type { ExpressionSpecification, GeoJSONSource, MapLayerMouseEvent } from "maplibre-gl";
import { useEffect, useMemo } from "react";
import { Layer, Source, useMap } from "react-map-gl/maplibre";
import type { Bounds } from "#core/survey/features.ts";
import { LABEL_FONT, usePalette } from "./palette.ts";
import { SLOTS } from "./slots.ts";

interface Footprint {
  id: string;
  name: string;
  bounds: Bounds;
}

function collections(footprints: Footprint[]): { areas: FeatureCollection; pins: FeatureCollection } {
  return {
    areas: {
      type: "FeatureCollection",
      features: footprints.map(({ id, bounds: [w, s, e, n] }) => ({
        type: "Feature",
        properties: { id },
        geometry: {
          type: "Polygon",
          coordinates: [
            [
              [w, s],
              [e, s],
              [e, n],
              [w, n],
              [w, s],
            ],
          ],
        },
      })),
    },
    pins: {
      type: "FeatureCollection",
      features: footprints.map(({ id, name, bounds: [w, s, e, n] }) => ({
        type: "Feature",
        // From `outlineZoom` on, the outline is some 30 pixels across.
        properties: { id, name, outlineZoom: Math.log2(21 / Math.max(e - w, n - s, 1e-9)) },
        geometry: { type: "Point", coordinates: [(w + e) / 2, (s + n) / 2] },
      })),
    },
  };
}

interface Props {
  /** Keeps two sets on one map apart. */
  of?: "projects" | "files";
  footprints: Footprint[];
  highlighted?: string | null;
  onOpen?: (id: string) => void;
}

/** Outlines with a named pin. Pins that crowd become a count, which a click opens out. */
export function Footprints({ of = "projects", footprints, highlighted = null, onOpen }: Props) {
  const { ink, halo, mark, ...palette } = usePalette();
  const accent = of === "files" ? palette.file : palette.accent;
  const { areas, pins } = useMemo(() => collections(footprints), [footprints]);
  const map = useMap().current?.getMap();

  useEffect(() => {
    if (!map || !onOpen) return;
    const clickable = [`${of}-pins`, `${of}-areas`];
    const subscriptions = [
      map.on("click", clickable, ({ features }: MapLayerMouseEvent) => {
        const { properties, geometry } = features![0]!;
        if (!properties.cluster) return onOpen(String(properties.id));
        void map
          .getSource<GeoJSONSource>(`${of}-pins`)
          ?.getClusterExpansionZoom(Number(properties.cluster_id))
          .then((zoom) => map.easeTo({ center: (geometry as Point).coordinates as [number, number], zoom: zoom + 1 }));
      }),
      map.on("mouseenter", clickable, () => (map.getCanvas().style.cursor = "pointer")),
      map.on("mouseleave", clickable, () => (map.getCanvas().style.cursor = "")),
    ];
    return () => {
      for (const subscription of subscriptions) subscription.unsubscribe();
      map.getCanvas().style.cursor = "";
    };
  }, [map, of, onOpen]);

  const isLit: ExpressionSpecification = ["==", ["get", "id"], highlighted ?? ""];
  const beforeId = SLOTS.footprints;
  return (
    <>
      <Source id={`${of}-areas`} type="geojson" data={areas}>
        <Layer
          id={`${of}-areas`}
          type="fill"
          beforeId={beforeId}
          paint={{ "fill-color": accent, "fill-opacity": ["case", isLit, 0.25, 0.06] }}
        />
        <Layer
          id={`${of}-outlines`}
          type="line"
          beforeId={beforeId}
          paint={{ "line-color": accent, "line-width": ["case", isLit, 3, 1.5] }}
        />
      </Source>
      <Source id={`${of}-pins`} type="geojson" data={pins} cluster clusterRadius={36} clusterMaxZoom={16}>
        <Layer
          id={`${of}-pins`}
          type="circle"
          // Among a project's points, a pin would pass for one of them.
          filter={of === "files" ? ["<", ["zoom"], ["coalesce", ["get", "outlineZoom"], 99]] : ["all"]}
          beforeId={beforeId}
          paint={{
            "circle-color": accent,
            "circle-radius": ["case", ["has", "point_count"], 13, 7],
            "circle-stroke-width": 2.5,
            "circle-stroke-color": ["case", isLit, mark, halo],
          }}
        />
        <Layer
          id={`${of}-counts`}
          type="symbol"
          beforeId={beforeId}
          filter={["has", "point_count"]}
          layout={{
            "text-field": ["get", "point_count_abbreviated"],
            "text-font": LABEL_FONT,
            "text-size": 12,
            "text-allow-overlap": true,
          }}
          paint={{ "text-color": halo }}
        />
        <Layer
          id={`${of}-names`}
          type="symbol"
          beforeId={beforeId}
          filter={["!", ["has", "point_count"]]}
          layout={{
            "text-field": ["get", "name"],
            "text-font": LABEL_FONT,
            "text-size": 13,
            "text-anchor": "top",
            "text-offset": [0, 1],
            "text-max-width": 14,
          }}
          paint={{ "text-color": ink, "text-halo-color": halo, "text-halo-width": 1.5 }}
        />
      </Source>
    </>
  );
}

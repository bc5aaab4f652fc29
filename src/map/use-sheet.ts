import { useMemo } from "react";
import type { Layer, LayerVersion } from "#core/contract/schemas/layers.ts";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import { METRES_PER_UNIT } from "#core/geodesy/units.ts";
import { inDrawingOrder } from "#core/survey/style/layer-style.ts";
import { isOnEarth } from "#src/state/map-focus.ts";
import { useActiveLayer, useLayers, useProject } from "#src/state/project.ts";
import { type RoadOnShow, useRoadOnShow } from "#src/state/roads.ts";
import { type Ruler, rulerOfLayer, rulerOfSystem } from "#src/ui/coordinates.ts";
import { EARTH, type Frame, gridFrameAround } from "./frame.ts";

/** What the workspace's map is showing: the Earth, or the plain grid of an active layer or an open road that has no place on it. */
export interface Sheet {
  frame: Frame;
  /** For the grid lines and the position under the cursor. */
  ruler: Ruler;
  /** Those that can be drawn in this frame, bottom first, hidden ones included. */
  layers: Layer[];
}

type Placed = Pick<LayerVersion, "placement" | "coordinates" | "bounds">;

const METRES_PER_DEGREE = 111_320;

/** Layers are drawn together only where the same numbers mean the same place. */
function planeOf(version: Placed): string {
  const system = version.placement?.system;
  return isOnEarth(version) ? "earth" : system ? `${system.unit} ${system.name}` : version.coordinates;
}

function frameOf(version?: Placed): Frame {
  if (!version || isOnEarth(version)) return EARTH;
  const metres =
    version.coordinates === "geographic"
      ? METRES_PER_DEGREE
      : METRES_PER_UNIT[version.placement?.system.unit ?? "metre"];
  return gridFrameAround(version.bounds ?? [0, 0, 0, 0], metres);
}

/** An empty layer is drawn on beside the others of its plane. */
function framing(active: Placed, all: Layer[]): Placed {
  if (active.bounds) return active;
  return all.find(({ version }) => version.bounds && planeOf(version) === planeOf(active))?.version ?? active;
}

const placedRoad = ({ system, bounds }: NonNullable<RoadOnShow["place"]>): Placed => ({
  placement: system && { system, origin: "file" },
  coordinates: "grid",
  bounds,
});

export function useSheet(): Sheet {
  const projectSystem = useProject().data?.system;
  const all = useLayers().data;
  const ofLayer = useActiveLayer()?.version;
  const road = useRoadOnShow((shown) => shown.road?.place);
  const [roadSystem, roadKey] = [road?.system, road && JSON.stringify(frameOf(placedRoad(road)))];
  // The open road decides the sheet. It is kept by its frame, so that an edit redraws no layer.
  // oxlint-disable-next-line react/exhaustive-deps
  const ofRoad = useMemo(() => road && placedRoad(road), [roadSystem, roadKey]);
  const active = ofRoad ?? ofLayer;
  // By value, so that choosing another layer of the same site redraws nothing.
  const frameKey = JSON.stringify(frameOf(active && framing(active, all ?? [])));
  const frame = useMemo(() => JSON.parse(frameKey) as Frame, [frameKey]);

  return useMemo(() => {
    const onEarth = [projectSystem, active?.placement?.system].find((system) => system && system.kind !== "local");
    return {
      frame,
      ruler: active && frame.kind === "grid" ? rulerOfLayer(active) : rulerOfSystem(onEarth ?? WGS84),
      layers: inDrawingOrder(all?.filter(({ version }) => active && planeOf(version) === planeOf(active)) ?? []),
    };
  }, [frame, projectSystem, all, active]);
}

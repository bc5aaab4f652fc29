import { useMemo } from "react";
import { systemOfControl } from "#core/survey/calibration/fitted-control.ts";
import { useSheet } from "#src/map/use-sheet.ts";
import { placerOnMap, useOnMap } from "#src/state/map-review.ts";
import { useActiveLayer } from "#src/state/project.ts";
import { useReviewSettings } from "#src/state/review.ts";

/** Control on Earth shows on the Earth, and that of a site grid on a plain sheet. */
export function useControlOnMap(named: boolean): void {
  const control = useReviewSettings().data?.control;
  const onEarth = useSheet().frame.kind === "earth";
  const layerSystem = useActiveLayer()?.version.placement?.system;
  const stations = useMemo(() => {
    if (!control?.points.length) return null;
    const system = systemOfControl(control, layerSystem);
    if (onEarth !== (system !== null && system.kind !== "local")) return null;
    const place = placerOnMap(system);
    return control.points.flatMap((point) => {
      const at = place(point);
      return at ? { name: named ? point.name : "", at } : [];
    });
  }, [control, layerSystem, onEarth, named]);
  useOnMap("control", stations);
}

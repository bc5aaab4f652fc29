import { useMemo } from "react";
import { useSheet } from "#src/map/use-sheet.ts";
import { placerOnMap, useOnMap } from "#src/state/map-review.ts";
import { useReviewSettings } from "#src/state/review.ts";

/** Control on Earth shows on the Earth, and that of a site grid on a plain sheet. */
export function useControlOnMap(named: boolean): void {
  const control = useReviewSettings().data?.control;
  const onEarth = useSheet().frame.kind === "earth";
  const stations = useMemo(() => {
    if (!control?.points.length || onEarth !== (control.system !== null && control.system.kind !== "local"))
      return null;
    const place = placerOnMap(control.system);
    return control.points.flatMap((point) => {
      const at = place(point);
      return at ? { name: named ? point.name : "", at } : [];
    });
  }, [control, onEarth, named]);
  useOnMap("control", stations);
}

import { useMemo } from "react";
import { orRefusal, Refusal } from "#core/geodesy/refusal.ts";
import { carrierOf } from "#core/survey/surface/carry.ts";
import { useContents } from "#src/state/contents.ts";
import { useLayers } from "#src/state/project.ts";
import { useForms } from "./forms.ts";
import { type OpenRoad, spellingOf } from "./use-road.ts";

/** The surface that is chosen as the existing ground, in the road's system. */
export function useGround({ info, design }: Pick<OpenRoad, "info" | "design">) {
  const forms = useForms(info.id, design);
  const surfaces = useLayers().data?.filter(({ kind }) => kind === "surface") ?? [];
  const [content] = useContents(surfaces.filter(({ id }) => id === forms.ground)).contents;
  const { system, unit } = design.road;
  const laid = useMemo(
    () =>
      content &&
      orRefusal(() => {
        const { carry, notes } = carrierOf(content.origin, { system, unit });
        return { tin: carry(content.tin!), notes };
      }),
    [content, system, unit],
  );
  const depth = Math.max(spellingOf(design).number(forms.depth) || 0, 0);
  return laid instanceof Refusal
    ? { surfaces, depth, notes: [], error: laid, tin: undefined }
    : { surfaces, depth, notes: [], error: null, ...laid };
}

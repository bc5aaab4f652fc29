import { create } from "zustand";
import type { Design } from "#core/survey/road/design.ts";
import { createJSONStorage, persist } from "zustand/middleware";

/** As typed. They are kept by road, so that one road's pavement never lowers another's stakes. */
function usualForms({ unit, sections }: Design) {
  const inMetres = unit === "metre";
  const widthOf = (parts: { width: number }[]) => parts.reduce((sum, { width }) => sum + width, 0);
  const widths = sections.templates.flatMap(({ left, right }) => [widthOf(left), widthOf(right)]);
  const widening = Math.max(0, ...sections.widening.flatMap(({ left, right }) => [left ?? 0, right ?? 0]));
  return {
    asked: "station" as "station" | "position",
    station: "",
    offset: "0",
    north: "",
    east: "",
    /** A layer's id, or empty for the cross-section. */
    surface: "",
    /** The id of the existing ground's layer. */
    ground: "",
    depth: "0",
    slope: "" as "" | "cut" | "fill",
    interval: inMetres ? "20" : "50",
    offsets: "0",
    from: "",
    to: "",
    layer: "",
    above: inMetres ? "0.020" : "0.05",
    below: inMetres ? "0.020" : "0.05",
    /** Side slopes have no end, so the ground beside a road would all fail against them. */
    reach: widths.some(Boolean) ? String(Math.ceil(Math.max(...widths) + widening)) : inMetres ? "30" : "100",
    checkFrom: "",
    checkTo: "",
    scale: inMetres ? "1000" : "600",
  };
}

export type Forms = ReturnType<typeof usualForms>;

const useTyped = create<Record<string, Partial<Forms>>>()(
  persist(() => ({}), { name: "roadForms", storage: createJSONStorage(() => sessionStorage) }),
);

export const typeInto = (roadId: string, change: Partial<Forms>): void =>
  void useTyped.setState((all) => ({ [roadId]: { ...all[roadId], ...change } }));

export function useForms(roadId: string, design: Design): Forms {
  return { ...usualForms(design), ...useTyped((all) => all[roadId]) };
}

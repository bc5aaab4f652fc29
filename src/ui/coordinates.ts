import type { TFunction } from "i18next";
import type { LayerVersion } from "#core/contract/schemas/layers.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { writtenDigits } from "#core/survey/digits.ts";
import { COMPUTED } from "#core/survey/features.ts";

export const AXES = ["north", "east", "height"] as const;
export type Axis = (typeof AXES)[number];

/** How the numbers of a layer or of a system are named and shown. */
export interface Ruler {
  geographic: boolean;
  system: CoordinateSystem | null;
}

export const rulerOfLayer = ({ coordinates, placement }: Pick<LayerVersion, "coordinates" | "placement">): Ruler => ({
  geographic: coordinates === "geographic",
  system: placement?.system ?? null,
});

export const rulerOfSystem = (system: CoordinateSystem): Ruler => ({
  geographic: system.kind === "geographic",
  system,
});

export const placesOf = ({ geographic }: Ruler, axis: Axis): number => (geographic && axis !== "height" ? 9 : 3);

/** Always with a decimal point and no grouping, so that what is read can be typed into an instrument. */
export const showCoordinate = (ruler: Ruler, axis: Axis, value: number | null): string =>
  writtenDigits(value ?? NaN, COMPUTED, placesOf(ruler, axis));

/** With its unit, where that is known. */
export function axisTitle(t: TFunction, { geographic, system }: Ruler, axis: Axis): string {
  if (geographic && axis !== "height")
    return `${axis === "north" ? t("units.axis.latitude") : t("units.axis.longitude")}, °`;
  const name = t(`units.axis.${axis}`);
  return system ? `${name}, ${t(`units.symbol.${system.unit}`)}` : name;
}

export const systemTitle = ({ name, epsg }: CoordinateSystem): string => (epsg ? `${name} · EPSG:${epsg}` : name);

export function heightTitle(t: TFunction, { height }: CoordinateSystem): string {
  const kind = t(`systems.heightKind.${height.kind}`);
  return height.datum ? `${kind} (${height.datum})` : kind;
}

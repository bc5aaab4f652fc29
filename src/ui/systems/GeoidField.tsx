import type { Geoid } from "#core/geodesy/geoid.ts";
import type { Area } from "#core/geodesy/system.ts";

interface Props {
  area: Area;
  value: Geoid | null;
  onChange: (geoid: Geoid | null) => void;
}

export const GeoidField = (_props: Props) => null;

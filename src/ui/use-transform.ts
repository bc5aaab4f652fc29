import { useMemo } from "react";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { createTransform, type Transform } from "#core/geodesy/transform.ts";

/** Null unless both systems are on Earth. */
export function useTransform(from?: CoordinateSystem | null, to?: CoordinateSystem | null): Transform | null {
  return useMemo(
    () => (from && to && from.kind !== "local" && to.kind !== "local" ? createTransform(from, to) : null),
    [from, to],
  );
}

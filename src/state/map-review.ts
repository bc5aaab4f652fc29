import { useEffect } from "react";
import { create } from "zustand";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { createTransform } from "#core/geodesy/transform.ts";
import type { Spot } from "#core/survey/arcs.ts";
import type { Verdict } from "#core/survey/quality/verdict.ts";

// Positions here are in the map's data coordinates, as a layer's spatial index has them: WGS 84 on Earth, else the plain grid.

/** A difference of millimetres, drawn far longer than it is. */
export interface Arrow {
  from: Spot;
  /** Where it truly ends. */
  to: Spot;
  tone: "within" | "beyond" | "off";
  label?: string;
}

export interface Station {
  name: string;
  at: Spot;
}

export interface BasesOnMap {
  stations: (Station | null)[];
  /** A place in `stations`, or -1. */
  ofRow: Int32Array;
}

/** What the review's tabs put on the map. */
interface MapReview {
  /** Its layer's points show their quality in place of their style. */
  verdict: Verdict | null;
  /** Of the verdict's job. */
  bases: BasesOnMap | null;
  control: Station[] | null;
  /** The map picks their scale, and shows it. */
  arrows: Arrow[] | null;
}

export const useMapReview = create<MapReview>(() => ({ verdict: null, bases: null, control: null, arrows: null }));

/** Shows a value, which should be memoised, for as long as the caller is mounted. */
export function useOnMap<Part extends keyof MapReview>(part: Part, value: MapReview[Part]): void {
  useEffect(() => {
    useMapReview.setState({ [part]: value });
    return () => useMapReview.setState({ [part]: null });
  }, [part, value]);
}

/** From a system's numbers to the map's. It gives null for a position outside the system. */
export function placerOnMap(system: CoordinateSystem | null): (spot: Spot) => Spot | null {
  const transform = system && system.kind !== "local" ? createTransform(system, WGS84) : null;
  return ({ north, east }) => (transform ? transform.point({ north, east, height: null }) : { north, east });
}

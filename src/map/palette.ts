import { useMemo } from "react";
import type { Medium } from "#core/survey/style/appearance.ts";
import { useColourMode } from "#src/state/preferences.ts";

const PALETTES = {
  light: {
    sea: "#d3e0ea",
    land: "#f1f2ee",
    air: "#dde3ea",
    coast: "#b9c8d2",
    grid: "#d9dcd6",
    ink: "#1f2933",
    faintInk: "#5b6672",
    halo: "#f8f9f6",
    accent: "#1464d2",
    file: "#0b7a75",
    mark: "#101828",
  },
  dark: {
    sea: "#0d1319",
    land: "#1b2128",
    air: "#1a212a",
    coast: "#313c47",
    grid: "#2c343d",
    ink: "#e3e8ee",
    faintInk: "#97a3b1",
    halo: "#14191f",
    accent: "#4d9bff",
    file: "#3cc7be",
    mark: "#ffffff",
  },
};

export function usePalette() {
  return PALETTES[useColourMode()];
}

export function useMedium(): Medium {
  const { land, ink } = usePalette();
  return useMemo(() => ({ ground: land, ink }), [land, ink]);
}

/** Red, green, blue and opacity from 0 to 1, of a `#rrggbb` colour. */
export function channels(colour: string, opacity = 1): [number, number, number, number] {
  const at = (start: number) => Number.parseInt(colour.slice(start, start + 2), 16) / 255;
  return [at(1), at(3), at(5), opacity];
}

/** The style has no glyphs, so labels use the browser's fonts, Chinese included. */
export const LABEL_FONT = ["Inter Variable", "sans-serif"];

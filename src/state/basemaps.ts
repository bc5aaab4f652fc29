import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import { create } from "zustand";
import type { Basemap } from "#core/contract/schemas/basemaps.ts";
import { isVisiting } from "#src/api/visit.ts";
import { useAuth } from "./auth.ts";
import { usePreferences } from "./preferences.ts";
import { useList } from "./server-data.ts";

export const STREET_MAP = "street";

export const useAddedBasemaps = (wanted = true) =>
  useList(isVisiting() ? "listSharedBasemaps" : "listBasemaps", wanted ? { query: {} } : null);

/** The street map of the server's configuration, where it has one. */
export function useStreetMap(): Basemap | null {
  const name = useTranslation().t("basemaps.street");
  const streets = useAuth().environment?.streetMap;
  return useMemo(() => {
    if (!streets) return null;
    const { tiles: url, attribution, maxZoom } = streets;
    const plain = { layer: "", labelsUrl: "", key: "", minZoom: 0, imagery: false, gcj02: false, forVisitors: true };
    return { ...plain, id: STREET_MAP, name, kind: "xyz", url, attribution, maxZoom };
  }, [streets, name]);
}

/** Null when none is chosen, or when the chosen one is no longer offered: no other host takes its place unasked. */
export function useChosenBasemap(): Basemap | null {
  const streetsOn = usePreferences((preferences) => preferences.streetMap === "on");
  const chosen = usePreferences((preferences) => preferences.basemap);
  const [street, added] = [useStreetMap(), useAddedBasemaps(chosen !== null).data];
  return streetsOn ? street : (added?.find(({ id }) => id === chosen) ?? null);
}

export function chooseBasemap(id: string | null): void {
  const street = id === STREET_MAP;
  usePreferences.setState({ streetMap: street ? "on" : "off", basemap: street ? null : id });
}

/** Why tiles do not come. `detail` is the service's own words, a status or a list of names. */
export interface TileTrouble {
  cause:
    | "unreachable"
    | "insecure"
    | "refused"
    | "notPicture"
    | "noLayer"
    | "noMercator"
    | "notService"
    | "notArchive"
    | "noRanges"
    | "vectorShift";
  detail?: string;
}

/** How the source that is on show has fared. */
export interface TileHealth {
  loaded: boolean;
  missing: boolean;
  trouble: TileTrouble | null;
}

export const UNTRIED: TileHealth = { loaded: false, missing: false, trouble: null };
export const useTileHealth = create<Record<string, TileHealth>>(() => ({}));

export function useHealthOf(id: string | undefined): TileHealth {
  return useTileHealth((all) => all[id ?? ""] ?? UNTRIED);
}

export const useBasemapPicker = create(() => ({ open: false }));

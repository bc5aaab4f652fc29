import { useSyncExternalStore } from "react";
import { create } from "zustand";
import { persist } from "zustand/middleware";

export const THEMES = ["system", "light", "dark"] as const;

export const POINT_BUDGETS = [500_000, 1_500_000, 3_000_000, 6_000_000];

interface Preferences {
  theme: (typeof THEMES)[number];
  /** Off until chosen, because tile requests tell another server where the site is. */
  streetMap: "unasked" | "on" | "off";
  /** The id of one that the administrator added, in place of the street map. */
  basemap: string | null;
  /** Null: open, except on a phone or beside a road's tables. */
  legendOpen: boolean | null;
  drawerWidth: number;
  inspectorWidth: number;
  tableHeight: number;
  /** The most points of all clouds that 3D draws at once. */
  pointBudget: number;
  eyeDome: boolean;
  /** Devices stay on the map when another drawer is open. */
  crewsAlways: boolean;
}

export const usePreferences = create<Preferences>()(
  persist(
    (): Preferences => ({
      theme: "system",
      streetMap: "unasked",
      basemap: null,
      legendOpen: null,
      drawerWidth: 340,
      inspectorWidth: 320,
      tableHeight: 300,
      pointBudget: POINT_BUDGETS[1]!,
      eyeDome: true,
      crewsAlways: false,
    }),
    {
      name: "preferences",
      version: 1,
    },
  ),
);

export function useMedia(query: string): boolean {
  return useSyncExternalStore(
    (notify) => {
      const media = matchMedia(query);
      media.addEventListener("change", notify);
      return () => media.removeEventListener("change", notify);
    },
    () => matchMedia(query).matches,
  );
}

export function useColourMode(): "light" | "dark" {
  const theme = usePreferences((preferences) => preferences.theme);
  const systemIsDark = useMedia("(prefers-color-scheme: dark)");
  return theme === "system" ? (systemIsDark ? "dark" : "light") : theme;
}

/** `narrow` has room for one side panel, and `phone` for one bottom sheet. */
export function useScreen(): "wide" | "narrow" | "phone" {
  const narrow = useMedia("(max-width: 1129px)");
  return useMedia("(max-width: 640px)") ? "phone" : narrow ? "narrow" : "wide";
}

export const useIsTouch = (): boolean => useMedia("(pointer: coarse)");

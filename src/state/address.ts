import { navigate, useLocationProperty, usePathname } from "wouter/use-browser-location";

/** What the address holds beside the drawer (its path) and the map's view (its fragment). */
interface Place {
  project: string | null;
  /** The layer that the table, the inspector and the selection are about. */
  layer: string | null;
  selected: string | null;
  /** The folder that the files drawer lists, where that is not the project itself. */
  folder: string | null;
  /** The ids of other projects on this one's map, with `.` between them. */
  with: string | null;
  /** The road that the roads' drawer has open. */
  road: string | null;
  /** The layer of the task that the photos' drawer has open, and the name of its large photo. */
  task: string | null;
  photo: string | null;
  /** The device that the crews' drawer has open. */
  device: string | null;
  /** Left out: the map, but for the 3D drawer. */
  view: "2d" | "3d" | null;
}

export const DRAWER_PATHS = [
  "/folder",
  "/map",
  "/datalist",
  "/datalist-gis",
  "/rtk",
  "/road",
  "/rtkmodel",
  "/rtkimg",
  "/file",
  "/group",
  "/crew",
  "/orders",
] as const;
export type DrawerPath = (typeof DRAWER_PATHS)[number];

export const placeOf = (part: keyof Place): string | null => new URLSearchParams(location.search).get(part);

/** Renders again only when its own part changes, so that a pick does not redraw the whole workspace. */
export function usePlace(part: keyof Place): string | null {
  return useLocationProperty(() => placeOf(part) ?? "") || null;
}

export function useHasSelection(): boolean {
  return useLocationProperty(() => placeOf("selected") !== null);
}

/** Another project starts afresh: it keeps neither the layer, the selection nor the view. */
export function addressOf({ drawer, ...changes }: Partial<Place> & { drawer?: DrawerPath }): string {
  const now = new URLSearchParams(location.search);
  const changed = (part: keyof Place) => changes[part] !== undefined && changes[part] !== now.get(part);
  const query = new URLSearchParams(changed("project") ? "" : now);
  if (changed("layer")) query.delete("selected");
  for (const [part, value] of Object.entries(changes)) {
    if (value === null) query.delete(part);
    else if (value !== undefined) query.set(part, value);
  }
  const search = query.size > 0 ? `?${query}` : "";
  return (drawer ?? location.pathname) + search + (changed("project") ? "" : location.hash);
}

export function go(changes: Parameters<typeof addressOf>[0], options?: { replace: boolean }): void {
  const address = addressOf(changes);
  if (address !== location.pathname + location.search + location.hash) navigate(address, options);
}

/** The router ignores letter case and a trailing slash, so this does too. */
export function useDrawerPath(): DrawerPath {
  const path = usePathname().toLowerCase().replace(/\/$/, "");
  return DRAWER_PATHS.find((each) => each === path) ?? "/folder";
}

import { create } from "zustand";
import type { Spot } from "#core/survey/arcs.ts";
import type { Shot } from "#core/survey/road/as-built.ts";
import type { Place } from "#core/survey/road/audit.ts";
import type { AngleNotation } from "#core/survey/read-settings.ts";
import type { TableName } from "#core/survey/road/road.ts";

export const SIDE_TABS = ["design", "road", "stake", "asBuilt", "earthwork", "export", "history"] as const;
export type SideTab = (typeof SIDE_TABS)[number];

export const SHEETS = [
  "plan",
  "equations",
  "profile",
  "sections",
  "superelevation",
  "widening",
  "points",
  "curves",
] as const;
export type Sheet = (typeof SHEETS)[number];

export const sheetOf = (table: TableName): Sheet =>
  table === "intersections" || table === "elements"
    ? "plan"
    : table === "parts" || table === "templates"
      ? "sections"
      : table;

/** What the drawer, the tables, the charts and the map share. */
interface View {
  tab: SideTab;
  sheet: Sheet;
  /** The one station cursor, as a distance along the road. */
  cursor: number | null;
  /** The row that is being worked on. */
  focus: Place | null;
  /** A cell that a table should scroll to and enter. */
  wanted: (Place & { field?: string }) | null;
  template: number;
  /** What a bare azimuth means. Null until the user has said. */
  angles: AngleNotation | null;
  pin: (Spot & { along: number; offset: number; height: number | null }) | null;
  shots: Shot[] | null;
  /** Counts the times that the map was asked to show the whole road. */
  fits: number;
}

export const FRESH_VIEW = { cursor: null, focus: null, wanted: null, template: 0 };

export const useView = create<View>(() => ({
  tab: "road",
  sheet: "plan",
  angles: null,
  pin: null,
  shots: null,
  fits: 0,
  ...FRESH_VIEW,
}));

export const moveCursor = (cursor: number): void => useView.setState({ cursor });
export const showWholeRoad = (): void => useView.setState(({ fits }) => ({ fits: fits + 1 }));

/** The cursor, kept on a road that may have become shorter. */
export const useCursor = (length: number): number =>
  Math.min(Math.max(useView(({ cursor }) => cursor) ?? 0, 0), length);

export function goToCell(wanted: NonNullable<View["wanted"]>): void {
  const template = wanted.template ?? (wanted.table === "templates" ? wanted.row : useView.getState().template);
  useView.setState({ sheet: sheetOf(wanted.table), wanted, focus: wanted, template });
}

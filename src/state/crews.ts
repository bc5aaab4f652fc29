import { create } from "zustand";
import type { Bounds } from "#core/survey/features.ts";
import { go } from "./address.ts";
import { usePanels } from "./panels.ts";
import { useChosenSpace } from "./space.ts";

export const CREW_TABS = ["devices", "records", "warnings", "replay", "own"] as const;

interface CrewDrawer {
  tab: (typeof CREW_TABS)[number];
  /** The record that the map should go to and mark. */
  record: { id: string; latitude: number | null; longitude: number | null } | null;
  /** Around the devices on the map. */
  bounds: Bounds | null;
  /** Whether this browser is sending its own position. */
  isSharing: boolean;
}

export const useCrewDrawer = create<CrewDrawer>(() => ({
  tab: "devices",
  record: null,
  bounds: null,
  isSharing: false,
}));

export function showRecord(record: NonNullable<CrewDrawer["record"]> & { spaceId: string }, spaceId: string): void {
  useChosenSpace.setState({ id: record.spaceId });
  usePanels.setState({ drawerCollapsed: false });
  useCrewDrawer.setState({ tab: "records", record: { ...record } });
  go({ drawer: "/crew", ...(record.spaceId !== spaceId && { project: null, folder: null }) });
}

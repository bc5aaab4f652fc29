import { create } from "zustand";
import { tracing } from "./scene.ts";

export const TABS = ["layers", "surface", "volume", "section", "model"] as const;
export type Tab = (typeof TABS)[number];

interface Drawer {
  tab: Tab;
  /** What the clicks are for, while they are being traced. For a model's pairs, the id of its version. */
  purpose: string;
  /** Of the slice that a section takes of clouds and points, as typed. */
  width: string;
}

export const useTerrainDrawer = create<Drawer>(() => ({ tab: "layers", purpose: "", width: "0.5" }));

export const stopTracing = (): void => tracing.send({ type: "putAway" });

export function trace(purpose: string): void {
  stopTracing();
  useTerrainDrawer.setState({ purpose });
  tracing.send({ type: "toggle" });
}

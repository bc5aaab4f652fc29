import { create } from "zustand";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { go } from "./address.ts";
import { closeHistory } from "./editing-panels.ts";
import { closeInspector, usePanels } from "./panels.ts";
import { useReviewTab } from "./review.ts";

/** With no version, the newest, whichever that comes to be. */
export interface Picked {
  layerId: string;
  versionId?: string;
}

/** What the review's Compare tab has been asked to compare. It chooses what is left out. */
export const useComparison = create<{ checked?: Picked; reference?: Picked }>(() => ({}));

export function showComparison({ id: layerId }: Layer, versionId?: string): void {
  useComparison.setState({ checked: { layerId }, reference: versionId ? { layerId, versionId } : undefined });
  useReviewTab.setState({ tab: "compare" });
  usePanels.setState({ drawerCollapsed: false });
  closeHistory();
  closeInspector();
  go({ drawer: "/rtk", layer: layerId });
}

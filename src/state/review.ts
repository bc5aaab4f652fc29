import { create } from "zustand";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { go, usePlace } from "./address.ts";
import { useReply } from "./server-data.ts";

/** The open project's control points and tolerances. */
export function useReviewSettings() {
  const id = usePlace("project");
  return useReply("getReviewSettings", id ? { params: { id } } : null);
}

export const REVIEW_TABS = ["verdict", "steps", "control", "calibration", "compare"] as const;
export type ReviewTab = (typeof REVIEW_TABS)[number];

export const useReviewTab = create<{ tab: ReviewTab }>(() => ({ tab: "verdict" }));

export function showVerdict({ id }: Layer): void {
  useReviewTab.setState({ tab: "verdict" });
  go({ drawer: "/rtk", layer: id });
}

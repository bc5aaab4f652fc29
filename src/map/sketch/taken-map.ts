import { create } from "zustand";
import { DOUBLE_CLICK_MS } from "#machines/tools/spot-machine.ts";

/** While a tool has taken its clicks, the workspace's map picks nothing. `clickedAt` is the last one's time stamp. */
export const useTakenMap = create(() => ({ taken: false, clickedAt: -Infinity }));

/** The double click that ends a tool's work outlasts the tool, and must not zoom the map. */
export const followsTakenClick = ({ timeStamp }: Event): boolean =>
  timeStamp - useTakenMap.getState().clickedAt < DOUBLE_CLICK_MS;

import { create } from "zustand";

/** The first and the last day on show, as `dayOf` gives them. */
export type DayRange = [from: number, to: number];

export const ALL_DAYS: DayRange = [0, 99_999_999];

/** Null while the time slider is put away. */
export const useTimeRange = create<{ range: DayRange | null }>(() => ({ range: null }));

import { create } from "zustand";

/** While a tool has taken its clicks, the workspace's map picks nothing. */
export const useTakenMap = create(() => ({ taken: false }));

import { create } from "zustand";

/** Whether the active layer's history is on show. */
export const useEditingPanels = create(() => ({ history: false }));

export const openHistory = (): void => useEditingPanels.setState({ history: true });
export const closeHistory = (): void => useEditingPanels.setState({ history: false });

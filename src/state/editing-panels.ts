import { create } from "zustand";

/** The active layer's history, and the edits that wait or need a decision. */
export const useEditingPanels = create(() => ({ history: false, outbox: false }));

export const openHistory = (): void => useEditingPanels.setState({ history: true });
export const closeHistory = (): void => useEditingPanels.setState({ history: false });
export const openOutbox = (): void => useEditingPanels.setState({ outbox: true });
export const closeOutbox = (): void => useEditingPanels.setState({ outbox: false });

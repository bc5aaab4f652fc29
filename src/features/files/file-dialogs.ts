import { create } from "zustand";
import type { Entry } from "#core/contract/schemas/folders.ts";
import type { Transfer } from "./moving.ts";

type FileDialog =
  | { kind: "details" | "edit" | "applySystem"; entry: Entry }
  | { kind: "newFolder"; parentId: string }
  | { kind: "transfer"; how: Transfer["how"]; entries: Entry[] };

/** Apart from the rows that open them, which come and go as the list scrolls. */
export const useFileDialog = create<{ dialog: FileDialog | null }>(() => ({ dialog: null }));

export const openFileDialog = (dialog: FileDialog): void => useFileDialog.setState({ dialog });
export const closeFileDialog = (): void => useFileDialog.setState({ dialog: null });

import { create } from "zustand";
import type { ImportInfo } from "#core/contract/schemas/imports.ts";
import type { Layer } from "#core/contract/schemas/layers.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { CodeSet } from "#core/survey/codes/code-set.ts";
import type { MergeMode } from "#core/survey/merge/prepare.ts";
import { go } from "./address.ts";
import type { Incoming } from "./incoming.ts";
import { clearSelection } from "./selection.ts";

export interface TemplateFile {
  name: string;
  version: { id: string; size: number };
}

/** An edit that waits, because it puts points far from the project's data. */
export interface FarQuestion {
  text: string;
  keep: () => void;
  swap?: () => void;
}

/** What is left out, the user chooses. */
export interface MergeRequest {
  sourceId: string;
  targetId?: string;
  mode?: MergeMode;
}

/** Features open each other's dialogs through this, without importing each other. */
export type OpenDialog =
  | { kind: "newProject"; incoming?: Incoming[] }
  | { kind: "projectSettings" }
  | { kind: "import"; subject: ImportInfo; layer?: Layer; system?: CoordinateSystem | null }
  | { kind: "export" }
  | { kind: "exports"; projectId: string }
  | { kind: "repeatExport"; id: string }
  | ({ kind: "merge" } & MergeRequest)
  | { kind: "newLayer"; template?: TemplateFile }
  | { kind: "columns" }
  | { kind: "saveTemplate" }
  | { kind: "share"; subject: { kind: "file" | "folder" | "project"; id: string; name: string } }
  | { kind: "shares" }
  | { kind: "activity"; projectId: string }
  | { kind: "backup"; project: { id: string; name: string } }
  | { kind: "restoreBackup"; file: { versionId: string; name: string } }
  | { kind: "outbox" }
  | ({ kind: "far" } & FarQuestion)
  | { kind: "codes"; draft?: CodeSet }
  | { kind: "codeSet"; file?: { versionId: string; folderId: string }; draft?: CodeSet }
  | { kind: "search" }
  | { kind: "help" };

interface Panels {
  drawerCollapsed: boolean;
  /** The inspector shows the active layer while nothing is selected. */
  layerDetails: boolean;
  dialog: OpenDialog | null;
}

export const usePanels = create<Panels>(() => ({ drawerCollapsed: false, layerDetails: false, dialog: null }));

export const openDialog = (dialog: OpenDialog): void => usePanels.setState({ dialog });
export const closeDialog = (): void => usePanels.setState({ dialog: null });

export const toggleDrawer = (): void =>
  usePanels.setState(({ drawerCollapsed }) => ({ drawerCollapsed: !drawerCollapsed }));

export function showLayerDetails(layerId: string): void {
  go({ layer: layerId, selected: null });
  usePanels.setState({ layerDetails: true });
}

export function closeInspector(): void {
  usePanels.setState({ layerDetails: false });
  clearSelection();
}

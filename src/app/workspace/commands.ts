import { useSelector } from "@xstate/react";
import {
  Archive,
  CircleHelp,
  Compass,
  FileDown,
  FlaskConical,
  FolderPlus,
  FolderUp,
  LogOut,
  Minus,
  PanelLeft,
  Plus,
  Scan,
  Search,
  Settings2,
  Share2,
  SquareCheckBig,
  SquareDashedMousePointer,
  Trash2,
  Undo2,
  Upload,
} from "lucide-react";
import { useTranslation } from "react-i18next";
import { useBasemapCommands } from "#src/features/basemaps/BasemapPicker.tsx";
import { useCodesCommands } from "#src/features/codes/use-codes-commands.ts";
import { useColumnCommands } from "#src/features/columns/use-column-commands.ts";
import { useDrawCommands } from "#src/features/draw/use-draw-commands.ts";
import { useEditingCommands } from "#src/features/history/use-editing-commands.ts";
import { boxSelect } from "#src/features/map-view/box-select.ts";
import { useSceneCommands } from "#src/features/map-view/use-scene-commands.ts";
import { useTimeCommand } from "#src/features/map-view/use-time-command.ts";
import { useZoomToFit } from "#src/features/map-view/use-zoom-to-fit.ts";
import { useMeasureCommand } from "#src/features/measure/use-measure-command.ts";
import { usePrintCommand } from "#src/features/print/use-print-command.ts";
import { useOpenSample } from "#src/features/projects/project-actions.ts";
import { workspaceCamera } from "#src/map/camera.ts";
import { chooseFiles, chooseFolder } from "#src/state/add-files.ts";
import { type DrawerPath, go, placeOf } from "#src/state/address.ts";
import { signOut } from "#src/state/auth.ts";
import { closeHistory, useEditingPanels } from "#src/state/editing-panels.ts";
import { TRASH } from "#src/state/folder.ts";
import { useMapFocus } from "#src/state/map-focus.ts";
import { closeInspector, openDialog, toggleDrawer, usePanels } from "#src/state/panels.ts";
import { marking } from "#src/state/photo-tasks.ts";
import { usePresence } from "#src/state/presence.ts";
import { isOutlined, useActiveLayer, useProject } from "#src/state/project.ts";
import { clearSelection, selectAllShown } from "#src/state/selection.ts";
import { attempt } from "#src/state/server-data.ts";
import { useLacking } from "#src/state/space.ts";
import type { Command } from "#src/ui/command.ts";
import { showToast } from "#src/ui/toast.ts";
import { DRAWERS, showDrawer } from "./drawers.ts";
import { leaveDock } from "./focus.ts";
import { stepBackInTool } from "./one-tool.ts";

function stepBack(): void {
  if (stepBackInTool()) return;
  if (location.pathname === "/rtkimg" && marking.getSnapshot().context.marks.length > 0)
    marking.send({ type: "clear" });
  else if (useMapFocus.getState().marker) useMapFocus.setState({ marker: null });
  else if (useEditingPanels.getState().history) closeHistory();
  else if (placeOf("selected")) clearSelection();
  else if (usePanels.getState().layerDetails) closeInspector();
  else leaveDock();
}

export function useZoomCommands() {
  const { t } = useTranslation();
  return {
    zoomIn: { label: t("commands.zoomIn"), icon: Plus, shortcut: "Equal", run: () => workspaceCamera.zoomBy(1) },
    zoomOut: { label: t("commands.zoomOut"), icon: Minus, shortcut: "Minus", run: () => workspaceCamera.zoomBy(-1) },
  } satisfies Record<string, Command>;
}

/** The one registry behind the tools, the menus, the palette, the shortcuts and the help sheet. */
export function useCommandRegistry() {
  const { t } = useTranslation();
  const layer = useActiveLayer();
  const project = useProject().data;
  const needsProject = project ? null : t("commands.needsProject");
  const presence = usePresence();
  const needsLayer = needsProject ?? (layer ? null : t("commands.needsLayer"));
  const boxing = useSelector(boxSelect, (snapshot) => !snapshot.matches("off"));
  const lacking = useLacking("editor");
  const sample = useOpenSample();
  const measure = useMeasureCommand();
  const zoomToFit = useZoomToFit();

  const drawer = (path: DrawerPath, shortcut: string): Command => {
    const { name, icon } = DRAWERS[path];
    return { label: t(`workspace.drawer.${name}`), icon, shortcut, run: () => showDrawer(path) };
  };
  return {
    search: {
      label: t("commands.search"),
      icon: Search,
      shortcut: "Mod+KeyK",
      run: () => openDialog({ kind: "search" }),
    },
    addFiles: { label: t("files.add"), icon: Upload, shortcut: "KeyU", disabledReason: lacking, run: chooseFiles },
    addFolder: { label: t("files.addFolder"), icon: FolderUp, disabledReason: lacking, run: chooseFolder },
    share: {
      label: t("commands.share"),
      icon: Share2,
      disabledReason: needsProject ?? lacking,
      run: () => openDialog({ kind: "share", subject: { kind: "project", id: project!.id, name: project!.name } }),
    },
    backUp: {
      label: t("projects.backUp"),
      icon: Archive,
      disabledReason: needsProject,
      run: () => openDialog({ kind: "backup", project: project! }),
    },
    trash: { label: t("files.trash"), icon: Trash2, run: () => go({ drawer: "/file", folder: TRASH }) },
    exportPoints: {
      label: t("export.open"),
      icon: FileDown,
      shortcut: "KeyE",
      disabledReason: needsLayer ?? (isOutlined(layer!) ? t("terrain.notExported") : null),
      run: () => openDialog({ kind: "export" }),
    },
    newProject: {
      label: t("projects.new"),
      icon: FolderPlus,
      disabledReason: lacking,
      run: () => openDialog({ kind: "newProject" }),
    },
    projectSettings: {
      label: t("projects.settings"),
      icon: Settings2,
      disabledReason: needsProject,
      run: () => openDialog({ kind: "projectSettings" }),
    },
    openSample: { label: t("projects.openSample"), icon: FlaskConical, disabledReason: lacking, run: sample.open },
    projects: drawer("/folder", "Digit1"),
    layers: drawer("/map", "Digit2"),
    points: drawer("/datalist", "Digit3"),
    attributes: drawer("/datalist-gis", "Digit6"),
    rtk: drawer("/rtk", "Digit7"),
    roads: drawer("/road", "Digit8"),
    terrain: drawer("/rtkmodel", "Digit9"),
    photos: drawer("/rtkimg", "Digit0"),
    files: drawer("/file", "Digit4"),
    group: drawer("/group", "Digit5"),
    crew: drawer("/crew", "KeyG"),
    orders: drawer("/orders", "KeyO"),
    toggleDrawer: { label: t("commands.toggleDrawer"), icon: PanelLeft, shortcut: "KeyD", run: toggleDrawer },
    boxSelect: {
      label: t("commands.boxSelect"),
      icon: SquareDashedMousePointer,
      shortcut: "KeyB",
      pressed: boxing,
      disabledReason: needsLayer,
      run: () => boxSelect.send({ type: "toggle" }),
    },
    measure,
    print: usePrintCommand(),
    selectAll: {
      label: t("commands.selectAll"),
      icon: SquareCheckBig,
      shortcut: "Mod+KeyA",
      disabledReason: needsLayer,
      run: () =>
        attempt(selectAllShown(layer!, presence), (amount) => {
          if (amount > 0) showToast({ type: "info", title: t("map.hiddenLeftOut", { amount }) });
        }),
    },
    ...useColumnCommands(),
    time: useTimeCommand(),
    zoomToFit: { label: t("commands.zoomToFit"), icon: Scan, shortcut: "KeyF", run: zoomToFit },
    ...useZoomCommands(),
    faceNorth: {
      label: t("commands.faceNorth"),
      icon: Compass,
      shortcut: "KeyN",
      run: () => workspaceCamera.faceNorth(),
    },
    ...useSceneCommands(),
    ...useBasemapCommands(),
    ...useCodesCommands(),
    ...useDrawCommands(),
    ...useEditingCommands(),
    stepBack: { label: t("commands.stepBack"), icon: Undo2, shortcut: "Escape", run: stepBack },
    help: { label: t("commands.help"), icon: CircleHelp, shortcut: "KeyH", run: () => openDialog({ kind: "help" }) },
    signOut: { label: t("account.signOut"), icon: LogOut, run: signOut },
  } satisfies Record<string, Command>;
}

export type Commands = Record<keyof ReturnType<typeof useCommandRegistry>, Command>;

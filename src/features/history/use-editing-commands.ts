import { useSelector } from "@xstate/react";
import { CloudUpload, History, Redo2, Undo2 } from "lucide-react";
import { useTranslation } from "react-i18next";
import { redo, undo } from "#src/state/editing.ts";
import { closeHistory, openHistory, useEditingPanels } from "#src/state/editing-panels.ts";
import { NO_DEEDS, useDeeds } from "#src/state/editing-undo.ts";
import { usePlace } from "#src/state/address.ts";
import { openDialog } from "#src/state/panels.ts";
import { useActiveLayer, useReadOnly } from "#src/state/project.ts";
import { useRoadEditors } from "#src/state/road-editors.ts";
import { useOpenRoadId } from "#src/state/roads.ts";
import type { Command } from "#src/ui/command.ts";

export function useHistoryOpen(): boolean {
  const hasLayer = (useActiveLayer()?.kind ?? "road") !== "road";
  return useEditingPanels(({ history }) => history) && hasLayer;
}

export function useEditingCommands() {
  const { t } = useTranslation();
  const [projectId, readOnly, layer, isOpen] = [usePlace("project"), useReadOnly(), useActiveLayer(), useHistoryOpen()];
  const deeds = useDeeds((all) => all[projectId ?? ""] ?? NO_DEEDS);
  const roadId = useOpenRoadId();
  const road = useRoadEditors((all) => all[roadId ?? ""]?.editor);
  const roadCanUndo = useSelector(road, (snapshot) => snapshot?.can({ type: "undo" }));
  const roadCanRedo = useSelector(road, (snapshot) => snapshot?.can({ type: "redo" }));
  return {
    undo: {
      label: t("common.undo"),
      icon: Undo2,
      shortcut: "Mod+KeyZ",
      disabledReason: readOnly ?? ((roadCanUndo ?? deeds.undo.length > 0) ? null : t("editing.nothingToUndo")),
      run: () => (road ? road.send({ type: "undo" }) : void undo()),
    },
    redo: {
      label: t("editing.redo"),
      icon: Redo2,
      shortcut: "Mod+Shift+KeyZ",
      disabledReason: readOnly ?? ((roadCanRedo ?? deeds.redo.length > 0) ? null : t("editing.nothingToRedo")),
      run: () => (road ? road.send({ type: "redo" }) : void redo()),
    },
    history: {
      label: t("editing.history.open"),
      icon: History,
      shortcut: "KeyY",
      pressed: isOpen,
      disabledReason: !layer ? t("editing.history.needsLayer") : layer.kind === "road" ? t("roads.historyIsOwn") : null,
      run: isOpen ? closeHistory : openHistory,
    },
    outbox: { label: t("editing.outbox.title"), icon: CloudUpload, run: () => openDialog({ kind: "outbox" }) },
  } satisfies Record<string, Command>;
}

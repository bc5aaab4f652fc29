import { type LucideIcon, MapPinPlus, Move, Pentagon, Scissors, SplinePointer, Trash2, Waypoints } from "lucide-react";
import { useEffect } from "react";
import { useTranslation } from "react-i18next";
import { LIMITS } from "#core/contract/limits.ts";
import { hindranceOf } from "#core/survey/drawing/availability.ts";
import { useHasSelection, usePlace } from "#src/state/address.ts";
import { loadTable } from "#src/state/layer-data.ts";
import { usePresence } from "#src/state/presence.ts";
import { useActiveLayer, useProject, useReadOnly, useUneditable } from "#src/state/project.ts";
import { currentSelection } from "#src/state/selection.ts";
import { attempt } from "#src/state/server-data.ts";
import type { Command } from "#src/ui/command.ts";
import { showToast } from "#src/ui/toast.ts";
import { deleteRows } from "./delete-selection.ts";
import { useDraft } from "./draft.ts";
import { drawsNew, tellTool, toggleTool, type ToolName, useTool } from "./tools.ts";
import { isEngineering } from "./use-bench.ts";
import { progressOf } from "./use-progress.ts";

export function useDrawCommands() {
  const { t } = useTranslation();
  const projectId = usePlace("project");
  const project = useProject().data;
  const layer = useActiveLayer();
  const readOnly = useReadOnly();
  const uneditable = useUneditable();
  const presence = usePresence();
  const named = usePlace("layer") === layer?.id;
  const selecting = useHasSelection() && named;
  const inHand = useTool().tool;
  const cannotDraw = project ? readOnly : t("commands.needsProject");
  const cannotChange = cannotDraw ?? uneditable ?? (layer ? null : t("commands.needsLayer"));

  useEffect(() => () => void tellTool("putAway"), [projectId, readOnly]);
  // Making an engineering layer active is choosing it, unless an outline is under way.
  const ownId = layer && isEngineering(layer) ? layer.id : null;
  useEffect(() => {
    const { tool } = useTool.getState();
    if (ownId && !(tool && progressOf(tool).vertices.length > 0)) useDraft.setState({ targetId: null });
  }, [ownId]);

  const command = (tool: ToolName, icon: LucideIcon, shortcut: string): Command => ({
    label: t(`draw.tool.${tool}`),
    icon,
    shortcut,
    pressed: inHand === tool,
    disabledReason: drawsNew(tool) ? cannotDraw : cannotChange,
    run: () => toggleTool(tool),
  });
  const remove = () =>
    attempt(loadTable(layer!.version), (table) => {
      const most = LIMITS.changesPerEdit;
      const { rows } = currentSelection(table);
      const hindrance = hindranceOf("delete", rows.length, undefined, most);
      if (hindrance) return showToast({ type: "info", title: t(`draw.hindrance.${hindrance}`, { most }) });
      const isPresent = presence(layer!, table);
      const amount = rows.filter((row) => !isPresent(row)).length;
      const onClick = () => deleteRows(layer!, table, rows);
      if (amount === 0) return onClick();
      // They were selected before they were hidden, or in the table.
      const title = `${t("draw.notDeleted")} ${t("draw.hiddenSelected", { amount })}`;
      showToast({ type: "warning", title, action: { label: t("draw.deleteAll", { amount: rows.length }), onClick } });
    });
  return {
    drawSpot: command("spot", MapPinPlus, "KeyP"),
    drawLine: command("line", Waypoints, "KeyL"),
    drawArea: command("area", Pentagon, "KeyA"),
    move: command("move", Move, "KeyV"),
    reshape: command("reshape", SplinePointer, "KeyR"),
    split: command("split", Scissors, "KeyS"),
    deleteSelection: {
      label: t("draw.tool.delete"),
      icon: Trash2,
      shortcut: "Delete",
      disabledReason: cannotChange ?? (selecting ? null : t("draw.hindrance.nothingSelected")),
      run: remove,
    },
  } satisfies Record<string, Command>;
}

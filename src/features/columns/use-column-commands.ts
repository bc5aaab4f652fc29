import { BookmarkPlus, Columns3, LayersPlus } from "lucide-react";
import { useTranslation } from "react-i18next";
import { openDialog } from "#src/state/panels.ts";
import { useActiveLayer, useProject, useReadOnly, useUneditable } from "#src/state/project.ts";
import type { Command } from "#src/ui/command.ts";

export function useColumnCommands() {
  const { t } = useTranslation();
  const [project, layer, readOnly] = [useProject().data, useActiveLayer(), useReadOnly()];
  const needsProject = project ? null : t("commands.needsProject");
  const needsLayer = needsProject ?? (layer ? null : t("commands.needsLayer"));
  const uneditable = useUneditable();
  return {
    newLayer: {
      label: t("columns.newLayer"),
      icon: LayersPlus,
      disabledReason: needsProject ?? readOnly,
      run: () => openDialog({ kind: "newLayer" }),
    },
    columns: {
      label: t("columns.command"),
      icon: Columns3,
      disabledReason: needsLayer ?? uneditable,
      run: () => openDialog({ kind: "columns" }),
    },
    saveTemplate: {
      label: t("columns.template.save"),
      icon: BookmarkPlus,
      disabledReason: needsLayer,
      run: () => openDialog({ kind: "saveTemplate" }),
    },
  } satisfies Record<string, Command>;
}

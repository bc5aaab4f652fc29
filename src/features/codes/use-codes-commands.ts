import { Tags, Waypoints } from "lucide-react";
import { useTranslation } from "react-i18next";
import { openDialog } from "#src/state/panels.ts";
import { useActiveLayer, useReadOnly, useUneditable } from "#src/state/project.ts";
import type { Command } from "#src/ui/command.ts";

export function useCodesCommands() {
  const { t } = useTranslation();
  const [layer, readOnly] = [useActiveLayer(), useReadOnly()];
  const uneditable = useUneditable();
  return {
    joinCodes: {
      label: t("codes.command"),
      icon: Waypoints,
      shortcut: "KeyC",
      disabledReason: uneditable ?? (layer ? null : t("commands.needsLayer")),
      run: () => openDialog({ kind: "codes" }),
    },
    newCodeSet: {
      label: t("codes.newSet"),
      icon: Tags,
      disabledReason: readOnly,
      run: () => openDialog({ kind: "codeSet" }),
    },
  } satisfies Record<string, Command>;
}

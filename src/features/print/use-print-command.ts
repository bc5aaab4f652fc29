import { Printer } from "lucide-react";
import { useEffect } from "react";
import { useTranslation } from "react-i18next";
import { usePlace } from "#src/state/address.ts";
import { printing, usePrinting } from "#src/state/printing.ts";
import { useActiveLayer } from "#src/state/project.ts";
import type { Command } from "#src/ui/command.ts";

export function usePrintCommand(): Command {
  const { t } = useTranslation();
  const projectId = usePlace("project");
  useEffect(() => () => printing.send({ type: "leaveSite" }), [projectId]);
  return {
    label: t("print.title"),
    icon: Printer,
    shortcut: "Mod+KeyP",
    pressed: usePrinting(),
    disabledReason: useActiveLayer() ? null : t("commands.needsLayer"),
    run: () => printing.send({ type: "toggle" }),
  };
}

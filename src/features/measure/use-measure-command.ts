import { Ruler } from "lucide-react";
import { useTranslation } from "react-i18next";
import { measuring, useMeasuring } from "#src/state/measuring.ts";
import type { Command } from "#src/ui/command.ts";

export function useMeasureCommand(): Command {
  const { t } = useTranslation();
  const run = () => measuring.send({ type: "toggle" });
  return { label: t("measure.title"), icon: Ruler, shortcut: "KeyM", pressed: useMeasuring(), run };
}

import { CalendarRange } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useActiveLayer } from "#src/state/project.ts";
import { ALL_DAYS, useTimeRange } from "#src/state/time-range.ts";
import type { Command } from "#src/ui/command.ts";

export function useTimeCommand(): Command {
  const { t } = useTranslation();
  const pressed = useTimeRange(({ range }) => range !== null);
  return {
    label: t("projectMap.time.title"),
    icon: CalendarRange,
    shortcut: "KeyT",
    pressed,
    disabledReason: useActiveLayer() ? null : t("commands.needsLayer"),
    run: () => useTimeRange.setState({ range: pressed ? null : ALL_DAYS }),
  };
}

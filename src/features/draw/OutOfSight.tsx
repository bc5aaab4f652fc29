import { Text } from "@chakra-ui/react";
import { useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import { isoOfDay } from "#core/survey/style/dates.ts";
import { isOnShow } from "#core/survey/style/presence.ts";
import { usePresence } from "#src/state/presence.ts";
import { useRestyle } from "#src/state/project.ts";
import { useSurveyDays } from "#src/state/survey-days.ts";
import { useTimeRange } from "#src/state/time-range.ts";
import { Message } from "#src/ui/notes.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { drawsNew, type ToolName } from "./tools.ts";
import type { Bench } from "./use-bench.ts";

function Warning({ text, action, onClick }: { text: string; action?: string; onClick?: () => void }) {
  return (
    <Message tone="warning" boxed>
      <Text mb={action && "1"}>{text}</Text>
      {action && <QuietButton onClick={onClick}>{action}</QuietButton>}
    </Message>
  );
}

/** Says when the map does not show what the tool draws or changes. */
export function OutOfSight({ tool, bench: { layer, table, rows } }: { tool: ToolName; bench: Bench }) {
  const { t } = useTranslation();
  const restyle = useRestyle();
  const range = useTimeRange((time) => time.range);
  const day = useSurveyDays(range !== null)(layer);
  const presence = usePresence();
  const isPresent = useMemo(() => presence(layer, table), [presence, layer, table]);
  const unseen = useMemo(() => rows.filter((row) => !isPresent(row)).length, [rows, isPresent]);
  const [countAtFirst] = useState(table.count);

  if (!layer.style.visible)
    return (
      <Warning text={t("draw.hidden")} action={t("draw.show")} onClick={() => restyle(layer, { visible: true })} />
    );
  if (!drawsNew(tool)) return unseen > 0 && <Warning text={t("draw.hiddenSelected", { amount: unseen })} />;
  if (range && !isOnShow(day, range)) {
    return (
      <Warning
        text={t("draw.hiddenByTime", { date: isoOfDay(day) })}
        action={t("projectMap.time.close")}
        onClick={() => useTimeRange.setState({ range: null })}
      />
    );
  }
  // A code set decides a feature's group, so this is known only once it is drawn.
  if (table.count <= countAtFirst || isPresent(table.count - 1) || !layer.style.hiddenGroups?.length) return null;
  return (
    <Warning
      text={t("draw.hiddenByGroup")}
      action={t("draw.showGroups")}
      onClick={() => restyle(layer, { hiddenGroups: [] })}
    />
  );
}

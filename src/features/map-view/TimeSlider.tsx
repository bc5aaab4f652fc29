import { Flex, Slider, Stack, Text } from "@chakra-ui/react";
import { useQueries } from "@tanstack/react-query";
import { ChevronLeft, ChevronRight, X } from "lucide-react";
import { useEffect } from "react";
import { useTranslation } from "react-i18next";
import { daysOf, isoOfDay } from "#core/survey/style/dates.ts";
import { useLayersOnMap } from "#src/map/use-backdrop.ts";
import { usePlace } from "#src/state/address.ts";
import { tableOptions } from "#src/state/layer-data.ts";
import { useSurveyDays } from "#src/state/survey-days.ts";
import { ALL_DAYS, type DayRange, useTimeRange } from "#src/state/time-range.ts";
import { SliderControl } from "#src/ui/SliderControl.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { FLOATING } from "./floating.ts";

const MOST_MARKS = 40;
const putAway = () => useTimeRange.setState({ range: null });

/** Every day on which something on the map was surveyed, in order. */
function useDays(): number[] {
  const visible = useLayersOnMap().filter(({ style }) => style.visible);
  const tables = useQueries({ queries: visible.map(({ version }) => tableOptions(version)) });
  const dayOfLayer = useSurveyDays();
  const days = visible.flatMap((layer, i) => {
    const table = tables[i]!.data;
    return table ? (daysOf(table, layer.style)?.distinct ?? [0]).map((day) => day || dayOfLayer(layer)) : [];
  });
  return [...new Set(days)].sort((a, b) => a - b);
}

/** Its stops are the survey dates, evenly spaced however far apart they are. */
function Dates({ range }: { range: DayRange }) {
  const { t } = useTranslation();
  const days = useDays();
  const last = days.length - 1;
  const from = Math.min(days.filter((day) => day < range[0]).length, last);
  const to = Math.max(days.filter((day) => day <= range[1]).length - 1, from);
  // The ends stay open, so that a survey that arrives later is shown.
  const show = ([first = 0, second = 0]: number[]) =>
    useTimeRange.setState({
      range: [first === 0 ? ALL_DAYS[0] : days[first]!, second === last ? ALL_DAYS[1] : days[second]!],
    });
  const step = (day: number) => show([day, day]);
  // The dates that were on show may be gone with their layer.
  const stale = last >= 0 && !days.some((day) => day >= range[0] && day <= range[1]);
  useEffect(() => {
    if (stale) useTimeRange.setState({ range: ALL_DAYS });
  }, [stale]);

  return (
    <Stack
      role="group"
      aria-label={t("projectMap.time.title")}
      w="min(420px, 100%)"
      gap="0"
      px="1"
      py="0.5"
      {...FLOATING}
    >
      <Flex align="center" ps="2">
        <Text
          flex="1"
          textStyle={{ base: "caption", sm: "sm" }}
          fontVariantNumeric={{ sm: "tabular-nums" }}
          aria-live="polite"
        >
          {[...new Set([from, to])].map((at) => (days[at] ? isoOfDay(days[at]) : "—")).join(" – ")}
        </Text>
        <ToolButton
          icon={ChevronLeft}
          label={t("projectMap.time.earlier")}
          onClick={() => last > 0 && step(from === to ? Math.max(from - 1, 0) : from)}
        />
        <ToolButton
          icon={ChevronRight}
          label={t("projectMap.time.later")}
          onClick={() => last > 0 && step(from === to ? Math.min(to + 1, last) : to)}
        />
        <ToolButton icon={X} label={t("projectMap.time.close")} onClick={putAway} />
      </Flex>
      {last > 0 ? (
        <Slider.Root
          size="sm"
          mx="3"
          mb="2"
          min={0}
          max={last}
          value={[from, to]}
          thumbCollisionBehavior="push"
          aria-label={[t("projectMap.time.from"), t("projectMap.time.to")]}
          getAriaValueText={({ value }) => isoOfDay(days[value] ?? 0)}
          onValueChange={({ value }) => show(value)}
        >
          <SliderControl>{days.length <= MOST_MARKS && <Slider.Marks marks={[...days.keys()]} />}</SliderControl>
        </Slider.Root>
      ) : (
        <Text px="2" pb="1.5" textStyle="caption" color="fg.muted">
          {t("projectMap.time.oneDate")}
        </Text>
      )}
    </Stack>
  );
}

export function TimeSlider() {
  const range = useTimeRange((time) => time.range);
  const projectId = usePlace("project");
  useEffect(() => putAway, [projectId]);
  return range && <Dates range={range} />;
}

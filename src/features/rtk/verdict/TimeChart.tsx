import { Box, chakra, Flex, useToken } from "@chakra-ui/react";
import { type PointerEvent, useEffect, useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { rowOfVertex } from "#core/survey/feature-table.ts";
import { OPEN_COLOUR } from "#core/survey/quality/marks.ts";
import { type Series, type SeriesName, seriesOf } from "#core/survey/quality/series.ts";
import { showMoment } from "#core/survey/quality/times.ts";
import type { Verdict } from "#core/survey/quality/verdict.ts";
import type { Wording } from "#core/survey/quality/wording.ts";
import { typedAs } from "#core/survey/drawing/typed-form.ts";
import { withUnit } from "#src/features/rtk/typed.ts";
import { useMapFocus, zoomTo } from "#src/state/map-focus.ts";
import { placerOnMap } from "#src/state/map-review.ts";
import { selectRows, useSelection } from "#src/state/selection.ts";
import { Select } from "#src/ui/fields.tsx";
import { Section } from "#src/ui/Panel.tsx";
import { marksOf, PLOT_HEIGHT, plotOf } from "./plot.ts";

interface Props {
  layer: Layer;
  verdict: Verdict;
  wording: Wording;
}

/** Of the drawing, which is scaled to the drawer. */
const WIDTH = 308;
/** A press that moves less than this is a click. */
const DRAG_PIXELS = 4;

function Chart({ layer, verdict, wording, series, title }: Props & { series: Series; title: string }) {
  const { t } = useTranslation();
  const { table, space, observations } = verdict.job;
  const { times } = observations;
  const [accent] = useToken("colors", "accent.solid");
  const { mask } = useSelection(table);
  const plot = useMemo(() => plotOf(verdict, series, WIDTH), [verdict, series]);
  const { marks, selected } = useMemo(
    () => marksOf(plot, verdict, (row) => mask?.[table.vertexStarts[row]!] === 1),
    [plot, verdict, mask, table],
  );
  const [pointed, setPointed] = useState<number>();
  const [drag, setDrag] = useState<[from: number, to: number] | null>(null);
  const onMap = useMapFocus(({ hovered }) => (hovered?.layerId === layer.id ? hovered.vertex : undefined));
  const hovered = pointed ?? (onMap === undefined ? undefined : rowOfVertex(table, onMap));
  const row =
    hovered !== undefined && Number.isFinite(plot.xAt(hovered) + series.valueAt(hovered)) ? hovered : undefined;

  const place = useMemo(() => placerOnMap(space.system), [space]);
  useEffect(() => {
    const vertex = table.vertexStarts[pointed ?? -1];
    const at = vertex !== undefined && place({ north: table.north[vertex]!, east: table.east[vertex]! });
    if (!at) return;
    useMapFocus.setState({ marker: [at.east, at.north] });
    return () => useMapFocus.setState({ marker: null });
  }, [pointed, table, place]);

  function pixelOf({ currentTarget, clientX, clientY }: PointerEvent): [number, number] {
    const { left, top, width } = currentTarget.getBoundingClientRect();
    return [((clientX - left) * WIDTH) / width, ((clientY - top) * WIDTH) / width];
  }
  function release(event: PointerEvent) {
    if (!drag) return;
    const [left, right] = [Math.min(...drag), Math.max(...drag)];
    const clicked = plot.nearest(...pixelOf(event));
    const within = (each: number) => plot.xAt(each) >= left && plot.xAt(each) <= right;
    const rows = right - left >= DRAG_PIXELS ? plot.rows.filter(within) : clicked === undefined ? [] : [clicked];
    selectRows(layer.id, table, rows, event.shiftKey || event.ctrlKey || event.metaKey ? "add" : "replace");
    setDrag(null);
  }

  const when = (along: number) => (times ? showMoment(along, times.zoneMinutes) : wording.nameOf(along));
  const value = (number: number) => (series.isLength ? number.toFixed(3) : typedAs(number, 2));
  const [first, last] = plot.rows.length > 0 ? [when(plot.first), when(plot.last)] : ["", ""];
  const isOneDay = times && first.slice(0, 11) === last.slice(0, 11);
  return (
    <Box textStyle="caption" color="fg.muted" fontVariantNumeric="tabular-nums" dir="ltr">
      <Flex justify="space-between" gap="2">
        <span>{plot.high >= plot.low && `${value(plot.low)} – ${value(plot.high)}`}</span>
        <Box truncate color={row === undefined ? undefined : "fg"}>
          {row === undefined
            ? t("rtk.chart.hint")
            : [wording.nameOf(row), times && when(times.milliseconds[row]!).slice(-8), value(series.valueAt(row))]
                .filter(Boolean)
                .join(" · ")}
        </Box>
      </Flex>
      <chakra.svg
        role="img"
        aria-label={title}
        viewBox={`0 0 ${WIDTH} ${PLOT_HEIGHT}`}
        w="full"
        my="0.5"
        bg="bg.subtle"
        rounded="sm"
        fill="none"
        cursor="crosshair"
        touchAction="pan-y"
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          setDrag([pixelOf(event)[0], pixelOf(event)[0]]);
        }}
        onPointerMove={(event) => {
          setPointed(plot.nearest(...pixelOf(event)));
          if (drag) setDrag([drag[0], pixelOf(event)[0]]);
        }}
        onPointerUp={release}
        onPointerCancel={() => setDrag(null)}
        onPointerLeave={() => setPointed(undefined)}
        onDoubleClick={() => zoomTo(layer, "selection")}
      >
        {drag && (
          <rect
            x={Math.min(...drag)}
            width={Math.abs(drag[1] - drag[0])}
            height={PLOT_HEIGHT}
            fill={accent}
            opacity="0.15"
          />
        )}
        {plot.limitY && (
          <path d={`M0 ${plot.limitY}H${WIDTH}`} stroke={OPEN_COLOUR} strokeDasharray="4 3" opacity="0.7" />
        )}
        <path d={selected} stroke={accent} strokeWidth="10" strokeLinecap="round" opacity="0.35" />
        {marks.map(({ name, colour, path }) => (
          <path key={name} d={path} stroke={colour} strokeWidth="1.5" />
        ))}
        {row !== undefined && <circle cx={plot.xAt(row)} cy={plot.yAt(row)} r="5.5" stroke={accent} strokeWidth="2" />}
      </chakra.svg>
      <Flex justify="space-between" gap="2">
        <span>{first}</span>
        <span>{isOneDay ? last.slice(-8) : last}</span>
      </Flex>
    </Box>
  );
}

/** Pointing shows a shot on the map, and a click or a drag selects. */
export function TimeChart(props: Props) {
  const { t } = useTranslation();
  const { verdict } = props;
  const { space, observations } = verdict.job;
  const all = useMemo(() => seriesOf(verdict), [verdict]);
  const [chosen, setChosen] = useState<SeriesName>();
  const series = all.find(({ name }) => name === chosen) ?? all[0];
  if (!series) return null;
  function labelOf({ name, isLength }: Series): string {
    const label = t(`rtk.chart.series.${name}`);
    return isLength ? withUnit(t, space, label) : label;
  }
  const title = observations.times ? t("rtk.chart.byTime") : t("rtk.chart.inOrder");
  const choice = (
    <Box maxW="60%">
      <Select
        aria-label={t("rtk.chart.quantity")}
        value={series.name}
        options={all.map((each) => [each.name, labelOf(each)])}
        onChange={setChosen}
      />
    </Box>
  );
  return (
    <Section title={title} action={choice} pt="2" gap="1.5">
      <Chart {...props} series={series} title={`${title}: ${labelOf(series)}`} />
    </Section>
  );
}

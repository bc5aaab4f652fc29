import { Box, Circle, Flex, useToken } from "@chakra-ui/react";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Download, X } from "lucide-react";
import { memo, useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import { sectionCsv, writeSectionDxf } from "#core/formats/reports/section-files.ts";
import { SectionLine, type Trace } from "#core/survey/surface/section.ts";
import { rangeIn } from "#core/survey/surface/tin.ts";
import { saveBlob } from "#src/api/download.ts";
import { useSheet } from "#src/map/use-sheet.ts";
import { useSite } from "#src/map/use-site.ts";
import { useContents } from "#src/state/contents.ts";
import { useSectionLine } from "#src/state/scene.ts";
import { attempt } from "#src/state/server-data.ts";
import { ChartFrame, pathThrough, rangeOf, scaleOf, type Size, ticksOf } from "#src/ui/chart.tsx";
import { Message, Notes } from "#src/ui/notes.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { Loaded } from "#src/ui/states.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { stopTracing, useTerrainDrawer } from "#src/state/terrain-drawer.ts";
import { tracesOf } from "./traces.ts";
import { numberTyped } from "./use-numbers.ts";

const [LEFT, RIGHT, TOP, BOTTOM] = [56, 16, 8, 22];

const Drawing = memo(function Drawing({
  traces,
  length,
  width,
  height,
  onPoint,
}: Size & { traces: Trace[]; length: number; onPoint: (at: [number, number] | null) => void }) {
  const [grid] = useToken("colors", "border.muted");
  const range = rangeOf(
    traces.flatMap(({ places }) => rangeIn(places.map((place) => place.height))),
    1,
  );
  const [x, y] = [scaleOf([0, length], [LEFT, width - RIGHT]), scaleOf(range, [height - BOTTOM - 4, TOP])];
  // Dots that share a pixel are drawn once.
  const dotsOf = ({ places }: Trace) =>
    [...new Set(places.map((place) => `M${x(place.along).toFixed(0)} ${y(place.height).toFixed(0)}h0`))].join("");
  return (
    <svg
      role="img"
      width={width}
      height={height}
      fill="none"
      onPointerMove={({ nativeEvent: { offsetX, offsetY } }) => onPoint([x.back(offsetX), y.back(offsetY)])}
      onPointerLeave={() => onPoint(null)}
    >
      {ticksOf(range, (height - BOTTOM) / 50).map((value) => (
        <g key={value} pointerEvents="none">
          <path d={`M${LEFT} ${y(value)}H${width - RIGHT}`} stroke={grid} />
          <text x={LEFT - 6} y={y(value) + 4} textAnchor="end">
            {value}
          </text>
        </g>
      ))}
      {ticksOf([0, length], width / 160).map((value) => (
        <g key={value} pointerEvents="none">
          <path d={`M${x(value)} ${TOP}V${height - BOTTOM}`} stroke={grid} />
          <text x={x(value)} y={height - 6} textAnchor="middle">
            {value}
          </text>
        </g>
      ))}
      {traces
        .toSorted((a, b) => b.places.length - a.places.length)
        .map((trace, at) => (
          <path
            key={at}
            data-trace={trace.name}
            pointerEvents="none"
            d={
              trace.shape === "dots"
                ? dotsOf(trace)
                : pathThrough(trace.places.map((place) => [x(place.along), y(place.height)]))
            }
            stroke={trace.colour}
            strokeWidth={
              trace.shape === "line" ? 1.8 : trace.places.length > 2000 ? 2 : trace.places.length > 100 ? 4 : 6
            }
            strokeLinecap="round"
          />
        ))}
    </svg>
  );
});

/** Heights are stretched to fill the room. */
export default function SectionDock() {
  const { t } = useTranslation();
  const { frame, ruler, layers: all } = useSheet();
  const layers = all.filter(({ style }) => style.visible);
  const { space, fromFrame } = useSite(frame, ruler.system, all);
  const { contents, isLoading } = useContents(layers);
  const drawn = useSectionLine((section) => section.line);
  const line = useMemo(() => new SectionLine(drawn.flatMap((place) => fromFrame(place) ?? [])), [drawn, fromFrame]);
  const unit = space.system?.unit;
  const width = Math.max(
    numberTyped(
      useTerrainDrawer((drawer) => drawer.width),
      unit,
    ) || 0,
    0.001,
  );
  const [pointed, setPointed] = useState<[number, number] | null>(null);
  const section = useQuery({
    queryKey: [
      "section",
      drawn,
      width,
      layers.map(({ version, style }) => [version.id, style.hiddenClasses, style.colour]),
    ],
    enabled: !isLoading && line.length > 0,
    structuralSharing: false,
    gcTime: 0,
    placeholderData: keepPreviousData,
    queryFn: () => tracesOf(layers, contents, { line, width, space }),
  });
  const traces = section.data?.traces ?? [];
  const [title, mark] = [t("terrain.tab.section"), t(`units.symbol.${unit ?? "unknown"}`)];
  const headings = [
    t("points.layer"),
    ...["along", "north", "east", "height"].map((key) => `${t(`terrain.field.${key}`)} (${mark})`),
  ];
  const saveCsv = () => saveBlob(new Blob([sectionCsv(traces, headings)], { type: "text/csv" }), `${title}.csv`);
  function saveDxf() {
    const chunks: Uint8Array<ArrayBuffer>[] = [];
    attempt(writeSectionDxf(traces, unit, { write: async (bytes) => void chunks.push(new Uint8Array(bytes)) }), () =>
      saveBlob(new Blob(chunks), `${title}.dxf`),
    );
  }
  function close() {
    stopTracing();
    useSectionLine.setState({ line: [] });
  }
  const reading = pointed
    ? `${headings[1]} ${pointed[0].toFixed(2)} · ${headings[4]} ${pointed[1].toFixed(2)}`
    : `${line.length.toFixed(3)} ${mark}`;
  return (
    <Flex as="section" aria-label={title} direction="column" h="full">
      <Flex align="center" gap="2" ps="3" pe="1" py="1" borderBottomWidth="1px">
        <Flex flex="1" minW="0" columnGap="3" wrap="wrap" maxH="48px" overflowY="auto" textStyle="caption">
          {traces.map(({ name, colour }, at) => (
            <Flex key={at} align="center" gap="1.5">
              <Circle size="2.5" style={{ background: colour }} /> {name}
            </Flex>
          ))}
        </Flex>
        {(
          [
            ["CSV", saveCsv],
            ["DXF", saveDxf],
          ] as const
        ).map(([format, save]) => (
          <QuietButton key={format} disabled={traces.length === 0 || section.isPlaceholderData} onClick={save}>
            <Download /> {format}
          </QuietButton>
        ))}
        <ToolButton icon={X} label={t("terrain.section.close")} onClick={close} />
      </Flex>
      <Loaded query={section}>
        {({ notes }) => (
          <>
            <Box px="3" pt={notes.length > 0 || traces.length === 0 ? "2" : "0"}>
              <Notes notes={notes} />
              {traces.length === 0 && <Message tone="info">{t("terrain.section.nothing")}</Message>}
            </Box>
            <ChartFrame title={title} reading={reading} flex="1" minH="0" dir="ltr">
              {(size) =>
                traces.length > 0 && <Drawing traces={traces} length={line.length} {...size} onPoint={setPointed} />
              }
            </ChartFrame>
          </>
        )}
      </Loaded>
    </Flex>
  );
}

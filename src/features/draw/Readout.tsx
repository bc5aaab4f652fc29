import { Box, Stack, Text } from "@chakra-ui/react";
import type { TFunction } from "i18next";
import { useTranslation } from "react-i18next";
import type { Aimed } from "#core/survey/drawing/aiming.ts";
import { writtenDigits } from "#core/survey/digits.ts";
import { closed, drawArea } from "#core/survey/drawing/draw.ts";
import { isRefused } from "#core/survey/drawing/edit.ts";
import { areaOf, lengthOf } from "#core/survey/drawing/figures.ts";
import { riseBetween } from "#core/survey/drawing/move.ts";
import { decimalsOf, legBetween, type Space } from "#core/survey/drawing/space.ts";
import type { Vertex } from "#core/survey/features.ts";
import { formatAzimuth } from "#core/survey/measure.ts";
import { noteText } from "#src/i18n/notes.ts";
import { AXES, axisTitle, heightTitle, placesOf, systemTitle } from "#src/ui/coordinates.ts";
import { Message } from "#src/ui/notes.tsx";
import { Facts } from "#src/ui/Panel.tsx";
import { useCursor, useDraft } from "./draft.ts";
import { outlineWith, splitFoot } from "./preview.ts";
import type { ToolName } from "./tools.ts";
import type { Bench } from "./use-bench.ts";
import { useProgress } from "./use-progress.ts";
import { bearingTitle, snapTitle, unitOf } from "./wording.ts";

const NOTHING = "—";

function areaText(t: TFunction, space: Space, outline: Vertex[]): string {
  const outcome = drawArea(space, outline, { name: "", code: "" });
  if (!isRefused(outcome)) return areaOf(space, closed(outline)).toFixed(2);
  return outcome.reason === "crossesItself" ? t("draw.readout.crossed") : NOTHING;
}

/** The cursor's figures. Every row is always there, so that the panel keeps still. */
export function Readout({ tool, bench: { space } }: { tool: ToolName; bench: Bench }) {
  const { t } = useTranslation();
  const progress = useProgress(tool);
  const cursor = useCursor();
  const outside = useDraft(({ pointer }) => pointer === "outside");
  const keepHeights = useDraft((draft) => draft.keepHeights);
  const from = useDraft(({ pointer, typed }) => (!pointer && typed?.from) || progress.from);
  const foot = tool === "split" && cursor ? splitFoot(cursor.vertex) : null;
  const vertex = foot?.vertex ?? cursor?.vertex ?? null;
  const leg = vertex && from && legBetween(space, from, vertex);
  const unit = unitOf(t, space);

  const rows = AXES.map((axis, i): [string, string] => [
    axisTitle(t, space, axis),
    (vertex && writtenDigits(vertex[axis] ?? NaN, decimalsOf(vertex)[i]!, placesOf(space, axis))) || NOTHING,
  ]);
  if (foot) rows.push([`${t("draw.field.along")}, ${unit}`, foot.along.toFixed(3)]);
  else {
    rows.push([bearingTitle(t, space), leg?.distance ? formatAzimuth(leg.bearing) : NOTHING]);
    rows.push([`${t("draw.field.distance")}, ${unit}`, leg?.distance.toFixed(3) ?? NOTHING]);
  }
  if (tool === "move") {
    const counts =
      vertex && from && (!keepHeights || cursor?.by === "typed") && vertex.height !== null && from.height !== null;
    rows.push([`ΔH, ${unit}`, counts ? riseBetween(from, vertex)[0].toFixed(3) : NOTHING]);
  }
  const outline = outlineWith(progress.vertices, vertex);
  if (tool === "line") rows.push([`${t("draw.readout.length")}, ${unit}`, lengthOf(space, outline).toFixed(3)]);
  if (tool === "area") {
    rows.push([`${t("draw.readout.perimeter")}, ${unit}`, lengthOf(space, closed(outline)).toFixed(3)]);
    rows.push([`${t("draw.readout.area")}, ${unit}²`, areaText(t, space, outline)]);
  }
  const snapped = cursor && (snapTitle(t, cursor) ?? (cursor.by === "free" ? t("draw.readout.free") : null));
  return (
    <Stack gap="1" role="group" aria-label={t("draw.readout.title")}>
      <Facts rows={rows} wide />
      {snapped && <Message tone="info">{snapped}</Message>}
      {outside && <Message tone="warning">{t("draw.outside")}</Message>}
    </Stack>
  );
}

function remarksOn(t: TFunction, { by, converted, height }: Aimed, { system }: Space): string[] {
  const source = typeof by === "string" ? converted?.from : by.source.space.system;
  const heights = source && system && { from: heightTitle(t, source), to: heightTitle(t, system) };
  return [
    ...(converted ? [t("draw.converted", { from: systemTitle(converted.from) })] : []),
    ...(converted?.remarks.map((remark) => noteText(t, remark)) ?? []),
    ...(height === "dropped" ? [t("draw.heightDropped", { ...heights })] : []),
    ...(height === "unsure" ? [t("draw.heightUnsure", { ...heights })] : []),
  ];
}

/** What was done to the vertices placed so far. The cursor's own caption warns beforehand. */
export function Remarks({ bench }: { bench: Bench }) {
  const { t } = useTranslation();
  const placed = useDraft(({ remarkable }) => remarkable);
  const texts = new Set(placed.flatMap((aimed) => remarksOn(t, aimed, bench.space)));
  if (texts.size === 0) return null;
  const headings = [
    placed.some(({ converted }) => converted) && t("draw.caption.converted"),
    placed.some(({ height }) => height === "dropped") && t("draw.caption.heightDropped"),
    placed.some(({ height }) => height === "unsure") && t("draw.caption.heightUnsure"),
  ];
  return (
    <Message tone="warning" boxed>
      <details>
        <Box as="summary" cursor="pointer">
          {headings.filter(Boolean).join(" · ")}
        </Box>
        {[...texts].map((text) => (
          <Text key={text} mt="1.5" textStyle="caption">
            {text}
          </Text>
        ))}
      </details>
    </Message>
  );
}

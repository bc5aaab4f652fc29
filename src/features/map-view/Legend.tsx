import { Circle, Flex, Spinner, Stack, Text } from "@chakra-ui/react";
import { useIsFetching } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { classesOf } from "#core/survey/style/classes.ts";
import { useOtherLayers } from "#src/map/use-backdrop.ts";
import { useSheet } from "#src/map/use-sheet.ts";
import { OVERLAY_COLOUR, useChosenOverlays } from "#src/state/kml-overlays.ts";
import { indexOptions } from "#src/state/layer-data.ts";
import { useLayers, useProject, useProjectOpen, useProjects } from "#src/state/project.ts";
import { isFiltering, useTableQuery } from "#src/state/table-query.ts";
import { classTitle } from "#src/ui/class-title.ts";
import { rulerOfLayer } from "#src/ui/coordinates.ts";
import { useTableAtHand } from "#src/ui/feature-count.ts";
import { useStyleColumns } from "#src/ui/style-columns.ts";
import { FLOATING } from "./floating.ts";

const MANY_COLOURS = "conic-gradient(#e03131, #b8860b, #2f9e44, #1c7ed6, #ae3ec9, #e03131)";

function Entry({
  colour,
  name,
  remark,
  loading,
}: {
  /** Null for a heading. */
  colour: string | null;
  name: string;
  remark?: string;
  loading?: boolean;
}) {
  return (
    <Flex as="li" align="center" gap="2">
      {loading ? <Spinner boxSize="2.5" flexShrink="0" /> : colour && <Circle size="2.5" bg={colour} />}
      <Text truncate fontWeight={colour ? undefined : "semibold"}>
        {name}
      </Text>
      {remark && (
        <Text color="fg.muted" truncate>
          {remark}
        </Text>
      )}
    </Flex>
  );
}

function LayerEntry({ layer: { id, name, style, version } }: { layer: Layer }) {
  const { t } = useTranslation();
  const filtered = isFiltering(useTableQuery(id));
  const loading = useIsFetching({ queryKey: indexOptions(version).queryKey }) > 0;
  const table = useTableAtHand(version);
  const { colouring } = style;
  const column = useStyleColumns(table).find(([key]) => colouring && "column" in colouring && key === colouring.column);
  const classes = table && classesOf(table, colouring, rulerOfLayer(version))?.list.filter(({ count }) => count > 0);
  const remark = [column?.[1], filtered && t("map.filtered")].filter(Boolean).join(" · ");
  const hasOwnColours = (colouring?.by ?? "file") === "file" && table?.looks?.list.some(({ colour }) => colour);
  return (
    <>
      <Entry colour={classes ? null : hasOwnColours ? MANY_COLOURS : style.colour} {...{ name, remark, loading }} />
      {classes?.map((each, i) => (
        <Entry key={i} colour={each.colour} name={classTitle(t, each)} />
      ))}
    </>
  );
}

export function Legend() {
  const { t } = useTranslation();
  const { frame, layers } = useSheet();
  const others = useOtherLayers(frame);
  const overlays = (useChosenOverlays().data ?? []).filter(() => frame.kind === "earth");
  const elsewhere = (useLayers().data?.length ?? 0) - layers.length;
  const synthetic = useProject().data?.synthetic;
  const hasFootprints = useProjects().data?.some(({ footprint }) => footprint);
  const overview = !useProjectOpen() && hasFootprints;
  const visible = [...others, ...layers].filter(({ style }) => style.visible).reverse();
  if (visible.length + overlays.length === 0 && !overview) return null;
  return (
    <Stack
      as="ul"
      aria-label={t("map.legend")}
      gap="1"
      px="2.5"
      py="2"
      maxW="min(260px, 100%)"
      overflowY="auto"
      textStyle="caption"
      {...FLOATING}
    >
      {overview && <Entry colour="accent.solid" name={t("projects.title")} />}
      {visible.map((layer) => (
        <LayerEntry key={layer.id} layer={layer} />
      ))}
      {overlays.map(({ id, name }) => (
        <Entry key={id} colour={OVERLAY_COLOUR} name={name} remark={t("projectMap.overlay.remark")} />
      ))}
      {elsewhere > 0 && (
        <Text as="li" color="fg.muted">
          {t("map.elsewhere", { count: elsewhere })}
        </Text>
      )}
      {synthetic && (
        <Text as="li" color="fg.muted">
          {t("projects.synthetic")}
        </Text>
      )}
    </Stack>
  );
}

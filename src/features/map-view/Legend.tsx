import { Button, Circle, Flex, Spinner, Stack, Text } from "@chakra-ui/react";
import { useIsFetching } from "@tanstack/react-query";
import { ChevronDown, ChevronUp } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { classesOf } from "#core/survey/style/classes.ts";
import { workspaceCamera } from "#src/map/camera.ts";
import { usePalette } from "#src/map/palette.ts";
import { useOtherLayers } from "#src/map/use-backdrop.ts";
import { useSheet } from "#src/map/use-sheet.ts";
import { useContents } from "#src/state/contents.ts";
import { OVERLAY_COLOUR, useChosenOverlays } from "#src/state/kml-overlays.ts";
import { indexOptions } from "#src/state/layer-data.ts";
import { useMapReview } from "#src/state/map-review.ts";
import { usePreferences, useScreen } from "#src/state/preferences.ts";
import { usePrinting } from "#src/state/printing.ts";
import { useLayers, useProject, useProjectOpen, useProjects } from "#src/state/project.ts";
import { useOpenRoadId } from "#src/state/roads.ts";
import { isDense } from "#core/survey/surface/draw.ts";
import { useIs3d } from "#src/state/scene.ts";
import { isFiltering, useTableQuery } from "#src/state/table-query.ts";
import { Ramp, rampOf } from "#src/ui/bulk/BulkLook.tsx";
import { tableColumns } from "#src/ui/cells/table-columns.ts";
import { classTitle } from "#src/ui/class-title.ts";
import { rulerOfLayer } from "#src/ui/coordinates.ts";
import { useTableAtHand } from "#src/ui/feature-count.ts";
import { useMemo } from "react";
import { useOpenTaskLayer } from "#src/state/photo-tasks.ts";
import { FLOATING } from "./floating.ts";
import { QualityKeys, RejectedKey, ReviewKeys } from "./ReviewLegend.tsx";

const MANY_COLOURS = "conic-gradient(#e03131, #b8860b, #2f9e44, #1c7ed6, #ae3ec9, #e03131)";

/** A shadow at the foot while there is more to scroll to, since scroll bars may be hidden. */
const MORE_BELOW = {
  background: `linear-gradient({colors.bg.panel}, {colors.bg.panel}) bottom / 100% 14px no-repeat local,
    linear-gradient(transparent, {colors.border.emphasized}) bottom / 100% 14px no-repeat scroll`,
  roundedBottom: "lg",
};

function Entry({
  colour,
  name,
  remark,
  loading,
  inset,
}: {
  /** Null for a heading. */
  colour: string | null;
  name: string;
  remark?: string;
  loading?: boolean;
  /** A class of the layer above it. */
  inset?: boolean;
}) {
  return (
    <Flex as="li" align="baseline" gap="2" ps={inset ? "2" : "0"}>
      {loading ? <Spinner boxSize="2.5" flexShrink="0" /> : colour && <Circle size="2.5" bg={colour} />}
      <Text minW="0" overflowWrap="anywhere" fontVariantNumeric="tabular-nums">
        <Text as="span" fontWeight={colour ? undefined : "semibold"} me="1">
          {name}
        </Text>
        {remark && <Text as="span" color="fg.muted">{` ${remark}`}</Text>}
      </Text>
    </Flex>
  );
}

/** A surface that is drawn as triangles has its ramp only in 3D. */
function RampKey({ layer }: { layer: Layer }) {
  const [is3d, [content]] = [useIs3d(), useContents([layer]).contents];
  const isShaded = is3d || !content?.tin || isDense(content.tin);
  const ramp = useMemo(() => isShaded && content && rampOf(content), [content, isShaded]);
  return (
    ramp && (
      <li>
        <Ramp {...ramp} />
      </li>
    )
  );
}

function LayerEntry({ layer }: { layer: Layer }) {
  const { id, name, style, version } = layer;
  const { t } = useTranslation();
  const filtered = isFiltering(useTableQuery(id));
  const loading = useIsFetching({ queryKey: indexOptions(version).queryKey }) > 0;
  const table = useTableAtHand(version);
  const verdict = useMapReview((review) => review.verdict);
  if (verdict && verdict.job.table === table)
    return (
      <>
        <Entry colour={null} name={name} remark={filtered ? t("map.filtered") : ""} />
        <QualityKeys verdict={verdict} />
      </>
    );
  const { colouring } = style;
  const column =
    table && colouring && "column" in colouring
      ? tableColumns(t, version, table).find(({ key }) => key === colouring.column)
      : undefined;
  const classes = table && classesOf(table, colouring, rulerOfLayer(version))?.list.filter(({ count }) => count > 0);
  const remark = [column?.title, filtered && t("map.filtered")].filter(Boolean).join(" · ");
  const hasOwnColours = (colouring?.by ?? "file") === "file" && table?.looks?.list.some(({ colour }) => colour);
  return (
    <>
      <Entry colour={classes ? null : hasOwnColours ? MANY_COLOURS : style.colour} {...{ name, remark, loading }} />
      {classes?.map((each, i) => (
        <Entry key={i} inset colour={each.colour} name={classTitle(t, each, classes)} />
      ))}
      {layer.kind !== "features" && layer.kind !== "road" && <RampKey layer={layer} />}
      {table && <RejectedKey table={table} />}
    </>
  );
}

export function Legend() {
  const { accent } = usePalette();
  const { t } = useTranslation();
  const { frame, layers } = useSheet();
  const others = useOtherLayers(frame);
  const overlays = (useChosenOverlays().data ?? []).filter(() => frame.kind === "earth");
  const elsewhere = (useLayers().data?.length ?? 0) - layers.length;
  const synthetic = useProject().data?.synthetic;
  const hasFootprints = useProjects().data?.some(({ footprint }) => footprint);
  const overview = !useProjectOpen() && hasFootprints;
  const visible = [...others, ...layers].filter(({ style }) => style.visible).reverse();
  const phone = useScreen() === "phone";
  // Above a road's tables or a task's photos the map is too low for it, and a plan's frame fills the map.
  const isLow = [useOpenRoadId(), useOpenTaskLayer(), usePrinting()].some(Boolean);
  const open = usePreferences(({ legendOpen }) => legendOpen) ?? !(phone || isLow);
  if (visible.length + overlays.length === 0 && !overview) return null;
  return (
    <Stack ref={workspaceCamera.keepClearOf} gap="0" minH="0" maxH="full" maxW="min(260px, 60%)" {...FLOATING}>
      <Button
        variant="ghost"
        colorPalette="gray"
        flexShrink="0"
        justifyContent="space-between"
        h={{ base: "11", sm: "7" }}
        px="2.5"
        color="fg.muted"
        textStyle="caption"
        aria-expanded={open}
        _expanded={{ bg: "transparent" }}
        onClick={() => usePreferences.setState({ legendOpen: !open })}
      >
        {t("map.legend")} {open ? <ChevronDown /> : <ChevronUp />}
      </Button>
      <Stack
        as="ul"
        aria-label={t("map.legend")}
        display={open ? "flex" : "none"}
        tabIndex={0}
        gap="1"
        px="2.5"
        pb="2"
        overflowY="auto"
        textStyle="caption"
        css={MORE_BELOW}
      >
        {overview && <Entry colour={accent} name={t("projects.title")} />}
        {visible.map((layer) => (
          <LayerEntry key={layer.id} layer={layer} />
        ))}
        {overlays.map(({ id, name }) => (
          <Entry key={id} colour={OVERLAY_COLOUR} name={name} remark={t("projectMap.overlay.remark")} />
        ))}
        <ReviewKeys />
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
    </Stack>
  );
}

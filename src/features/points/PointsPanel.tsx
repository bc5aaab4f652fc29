import { downloadPoints, useVisit } from "#src/state/visit.ts";
import { Box, Flex, Text } from "@chakra-ui/react";
import { FileDown, ListFilter, Table2, X } from "lucide-react";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { parseCondition } from "#core/survey/condition.ts";
import { go } from "#src/state/address.ts";
import { useFeatureTable } from "#src/state/layer-data.ts";
import { openDialog } from "#src/state/panels.ts";
import { useActiveLayer, useLayers } from "#src/state/project.ts";
import { useSelection } from "#src/state/selection.ts";
import {
  changeTableQuery,
  dropMissingColumns,
  isFiltering,
  queryResult,
  useTableQuery,
} from "#src/state/table-query.ts";
import { AXES } from "#src/ui/coordinates.ts";
import { Select } from "#src/ui/fields.tsx";
import { LabelsMenu } from "#src/ui/LabelsMenu.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { SearchInput } from "#src/ui/SearchInput.tsx";
import { Empty, Loaded, Loading } from "#src/ui/states.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { PointTable } from "./PointTable.tsx";
import { useTyped } from "./use-typed.ts";

function ExportButton({ layer }: { layer: Layer }) {
  const { t } = useTranslation();
  const visit = useVisit().data;
  if (visit?.rights === "view") return null;
  return (
    <QuietButton onClick={() => (visit ? downloadPoints(layer) : openDialog({ kind: "export" }))}>
      <FileDown /> <span data-wordy>{visit ? t("shares.wholeLayer") : t("export.confirm")}</span>
    </QuietButton>
  );
}

const showLayers = () => go({ drawer: "/map" });

export default function PointsPanel({ onClose = showLayers }: { onClose?: () => void }) {
  const { t } = useTranslation();
  const layer = useActiveLayer();
  const { isLoading } = useLayers();
  return (
    <Flex as="section" aria-label={t("workspace.drawer.points")} direction="column" h="full">
      {layer ? (
        <LayerPoints key={layer.id} layer={layer} onClose={onClose} />
      ) : isLoading ? (
        <Loading />
      ) : (
        <Empty icon={Table2} title={t("points.empty")} text={t("points.emptyHelp")} />
      )}
    </Flex>
  );
}

function LayerPoints({ layer, onClose }: { layer: Layer; onClose: () => void }) {
  const { t } = useTranslation();
  const layers = useLayers().data ?? [];
  const loading = useFeatureTable(layer.version);
  const query = useTableQuery(layer.id);
  const [filtersShown, showFilters] = useState(Boolean(query.filters?.length));
  const [search, setSearch] = useTyped(query.search ?? "", (text) =>
    changeTableQuery(layer.id, (before) => ({ ...before, search: text })),
  );
  const selected = useSelection(loading.data).rows.length;
  const total = layer.version.count;
  const shown = loading.data && isFiltering(query) ? queryResult(loading.data, query).rows.length : null;
  const counts = [
    shown === null ? t("layers.pointCount", { count: total }) : t("points.shownOf", { shown, total }),
    selected > 0 && t("points.selected", { count: selected }),
  ];

  useEffect(() => loading.data && dropMissingColumns(layer.id, loading.data), [layer.id, loading.data]);

  function toggleFilters() {
    // A filter that is out of sight must not go on filtering.
    if (query.filters?.length) changeTableQuery(layer.id, (before) => ({ ...before, filters: [] }));
    showFilters(!filtersShown);
  }
  return (
    <>
      <Flex
        align="center"
        gap={{ base: "0.5", md: "2" }}
        px="2"
        py="1.5"
        borderBottomWidth="1px"
        flexShrink="0"
        whiteSpace="nowrap"
        containerType="inline-size"
        css={{ "@container (max-width: 760px)": { "& [data-wordy]": { srOnly: true } } }}
      >
        <Box flex="0 2 180px" minW="56px">
          <Select
            aria-label={t("points.layer")}
            value={layer.id}
            options={layers.toReversed().map(({ id, name }) => [id, name])}
            onChange={(id) => go({ layer: id })}
          />
        </Box>
        <Box flex="0 2 200px" minW="56px">
          <SearchInput label={t("points.search")} value={search} onChange={setSearch} />
        </Box>
        <ToolButton icon={ListFilter} label={t("points.filters")} pressed={filtersShown} onClick={toggleFilters} />
        <Text
          role="status"
          flex="1 1 auto"
          truncate
          color="fg.muted"
          textStyle="caption"
          fontVariantNumeric="tabular-nums"
        >
          {counts.filter(Boolean).join(" · ")}
        </Text>
        <LabelsMenu layer={layer} />
        <ExportButton layer={layer} />
        <ToolButton icon={X} label={t("points.close")} onClick={onClose} />
      </Flex>
      <Box position="relative" flex="1" minH="0" overflow="hidden">
        <Loaded query={loading}>
          {(table) => <PointTable layer={layer} table={table} query={query} filtersShown={filtersShown} />}
        </Loaded>
        {shown === 0 && (
          <Flex position="absolute" insetX="0" top="24" align="center" justify="center" gap="3" color="fg.muted">
            {query.filters?.some(
              ({ column, condition }) =>
                !parseCondition(
                  condition,
                  AXES.some((axis) => axis === column),
                ),
            )
              ? t("points.badFilter")
              : t("points.noMatch")}
            <QuietButton onClick={() => changeTableQuery(layer.id, ({ sort }) => ({ sort }))}>
              {t("points.clearFilters")}
            </QuietButton>
          </Flex>
        )}
      </Box>
    </>
  );
}

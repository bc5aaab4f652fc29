import { Box, Flex } from "@chakra-ui/react";
import { FileDown, ListFilter, Sigma, Table2, X } from "lucide-react";
import { useEffect, useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { parseCondition } from "#core/survey/condition.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import { columnsUsedBy, type FeatureQuery } from "#core/survey/query.ts";
import { isAllPoints } from "#core/survey/shapes/counts.ts";
import { go } from "#src/state/address.ts";
import { useFeatureTable } from "#src/state/layer-data.ts";
import { openDialog } from "#src/state/panels.ts";
import { isOutlined, useActiveLayer, useLayers, useUneditable } from "#src/state/project.ts";
import {
  changeTableQuery,
  dropMissingColumns,
  isFiltering,
  queryResult,
  useTableQuery,
} from "#src/state/table-query.ts";
import { downloadPoints, useVisit } from "#src/state/visit.ts";
import { columnsToShow, tableColumns, type TableKind } from "#src/ui/cells/table-columns.ts";
import { Select } from "#src/ui/fields.tsx";
import { LabelsMenu } from "#src/ui/LabelsMenu.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { SearchInput } from "#src/ui/SearchInput.tsx";
import { Empty, Loaded, Loading } from "#src/ui/states.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { AreaMenu } from "./AreaMenu.tsx";
import { BulkDialog } from "./BulkDialog.tsx";
import { ColumnPane } from "./ColumnPane.tsx";
import { FilterChips } from "./FilterChips.tsx";
import { Grid } from "./Grid.tsx";
import { RowsMenu } from "./RowsMenu.tsx";
import { showBulkEdit, showPane, useTablePanes } from "./table-panes.ts";
import { Tally } from "./Tally.tsx";
import type { View } from "./use-cursor.ts";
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

/** On a phone the layer, the search and the way out have a row to themselves. */
const HALF_A_ROW = "1 1 calc(50% - 24px)";

const showLayers = () => go({ drawer: "/map" });

/** Left to choose, it is the point table for a layer of points and the attribute table for any other. */
export function TablePanel({ kind, onClose = showLayers }: { kind?: TableKind; onClose?: () => void }) {
  const { t } = useTranslation();
  const layer = useActiveLayer();
  const { isLoading } = useLayers();
  return (
    <Flex as="section" aria-label={t(`workspace.drawer.${kind ?? "points"}`)} direction="column" h="full">
      {layer && isOutlined(layer) ? (
        <Empty icon={Table2} title={t("terrain.noTable")} text={t("terrain.noTableHelp")} />
      ) : layer ? (
        <LayerTable key={layer.id} layer={layer} kind={kind} onClose={onClose} />
      ) : isLoading ? (
        <Loading />
      ) : (
        <Empty
          icon={Table2}
          title={t(kind === "attributes" ? "table.empty" : "points.empty")}
          text={t(kind === "attributes" ? "table.emptyHelp" : "points.emptyHelp")}
        />
      )}
    </Flex>
  );
}

function useView(
  layer: Layer,
  table: FeatureTable | undefined,
  query: FeatureQuery,
  kind?: TableKind,
): View | undefined {
  const { t } = useTranslation();
  const { version } = layer;
  const all = useMemo(() => table && tableColumns(t, version, table), [t, version, table]);
  const columns = useMemo(
    () =>
      table && columnsToShow(all!, table, kind ?? (isAllPoints(table) ? "points" : "attributes"), columnsUsedBy(query)),
    [all, table, kind, query],
  );
  return table && { layer, table, columns: columns!, rows: queryResult(table, query, version).rows };
}

function NoRows({ view: { layer, table, columns }, query }: { view: View; query: FeatureQuery }) {
  const { t } = useTranslation();
  const readOnly = useUneditable();
  const types = (query.filters ?? []).map(({ column, condition }) => {
    const type = columns.find(({ key }) => key === column)?.type ?? "text";
    return parseCondition(condition, type) ? null : type;
  });
  const reason = types.includes("number")
    ? t("points.badFilter")
    : types.includes("date")
      ? t("table.badDateFilter")
      : t("points.noMatch");
  return (
    <Flex
      position="absolute"
      insetX="4"
      top="20"
      align="center"
      justify="center"
      gap="3"
      wrap="wrap"
      color="fg.muted"
      pointerEvents="none"
    >
      {table.count === 0 ? t(readOnly ? "table.noRows" : "table.noRowsHelp") : reason}
      {isFiltering(query) && (
        <QuietButton pointerEvents="auto" onClick={() => changeTableQuery(layer.id, ({ sort }) => ({ sort }))}>
          {t("points.clearFilters")}
        </QuietButton>
      )}
    </Flex>
  );
}

function LayerTable({ layer, kind, onClose }: { layer: Layer; kind?: TableKind; onClose: () => void }) {
  const { t } = useTranslation();
  const layers = useLayers().data ?? [];
  const loading = useFeatureTable(layer.version);
  const query = useTableQuery(layer.id);
  const view = useView(layer, loading.data, query, kind);
  const { pane, bulk } = useTablePanes();
  const [filtersShown, showFilters] = useState(Boolean(query.filters?.length));
  const [search, setSearch] = useTyped(query.search ?? "", (text) =>
    changeTableQuery(layer.id, (before) => ({ ...before, search: text })),
  );
  useEffect(() => loading.data && dropMissingColumns(layer.id, loading.data), [layer.id, loading.data]);
  useEffect(() => () => showBulkEdit(null), []);

  function toggleFilters() {
    if (filtersShown && query.filters?.length) changeTableQuery(layer.id, (before) => ({ ...before, filters: [] }));
    showFilters(!filtersShown);
  }
  const summing = pane?.kind === "statistics" && view?.columns.some(({ key }) => key === pane.column);
  const summed = view?.columns.findLast(({ key }) => key === "length" || key === "area")?.key ?? "height";
  return (
    <>
      <Flex
        align="center"
        gap={{ base: "0", md: "1" }}
        px="2"
        py="1.5"
        borderBottomWidth="1px"
        flexShrink="0"
        whiteSpace="nowrap"
        wrap={{ base: "wrap", sm: "nowrap" }}
        overflowX="auto"
        containerType="inline-size"
        css={{ "@container (max-width: 760px)": { "& [data-wordy]": { srOnly: true } } }}
      >
        <Box
          flex={{ base: HALF_A_ROW, sm: "0 2 160px" }}
          order={{ base: -2, sm: 0 }}
          minW="72px"
          pe={{ base: "1", md: "0" }}
        >
          <Select
            aria-label={t("points.layer")}
            value={layer.id}
            options={layers.toReversed().map(({ id, name }) => [id, name])}
            onChange={(id) => go({ layer: id })}
          />
        </Box>
        <Box flex={{ base: HALF_A_ROW, sm: "0 2 170px" }} order={{ base: -2, sm: 0 }} minW="72px">
          <SearchInput label={t("points.search")} value={search} onChange={setSearch} />
        </Box>
        <ToolButton icon={ListFilter} label={t("points.filters")} pressed={filtersShown} onClick={toggleFilters} />
        {view ? (
          <>
            <AreaMenu view={view} active={query.within !== undefined} />
            <ToolButton
              icon={Sigma}
              label={t("table.pane.statistics")}
              pressed={summing}
              onClick={() => showPane(summing ? null : { kind: "statistics", column: summed })}
            />
            <Box flex="1" />
            <RowsMenu view={view} />
          </>
        ) : (
          <Box flex="1" />
        )}
        <LabelsMenu layer={layer} />
        <ExportButton layer={layer} />
        <ToolButton
          icon={X}
          label={t("points.close")}
          order={{ base: -1, sm: 0 }}
          position="sticky"
          insetEnd="-2"
          bg="bg.panel"
          onClick={onClose}
        />
      </Flex>
      {view ? (
        <Flex flex="1" minH="0">
          <Flex direction="column" flex="1" minW="0">
            <FilterChips view={view} query={query} filtersShown={filtersShown} />
            <Box position="relative" flex="1" minH="0" overflow="hidden">
              <Grid view={view} query={query} filtersShown={filtersShown} />
              {view.rows.length === 0 && <NoRows view={view} query={query} />}
            </Box>
            <Tally view={view} filtering={isFiltering(query)} />
          </Flex>
          <ColumnPane view={view} query={query} />
          {bulk && <BulkDialog view={view} {...bulk} />}
        </Flex>
      ) : (
        <Loaded query={loading}>{() => null}</Loaded>
      )}
    </>
  );
}

import { Box, Flex } from "@chakra-ui/react";
import { ListChecks, Sigma, X } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { FeatureQuery } from "#core/survey/query.ts";
import { Select } from "#src/ui/fields.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { ColumnStatistics } from "./ColumnStatistics.tsx";
import { showPane, useTablePanes } from "./table-panes.ts";
import type { View } from "./use-cursor.ts";
import { ValueList } from "./ValueList.tsx";

const KINDS = [
  ["values", ListChecks],
  ["statistics", Sigma],
] as const;

/** Beside the rows, so that they and the map can be watched as the ticks change. */
export function ColumnPane({ view, query }: { view: View; query: FeatureQuery }) {
  const { t } = useTranslation();
  const pane = useTablePanes((panes) => panes.pane);
  const column = view.columns.find(({ key }) => key === pane?.column);
  if (!pane || !column) return null;
  return (
    <Flex
      as="section"
      aria-label={t(`table.pane.${pane.kind}`)}
      direction="column"
      w={{ base: "full", md: "300px" }}
      maxW={{ md: "60%" }}
      flexShrink="0"
      borderStartWidth="1px"
    >
      <Flex gap="0.5" px="2" pt="1.5" align="center">
        <Select
          aria-label={t("table.column")}
          value={column.key}
          options={view.columns.map(({ key, title }) => [key, title])}
          onChange={(key) => showPane({ ...pane, column: key })}
        />
        {KINDS.map(([kind, icon]) => (
          <ToolButton
            key={kind}
            icon={icon}
            label={t(`table.pane.${kind}`)}
            pressed={kind === pane.kind}
            onClick={() => showPane({ ...pane, kind })}
          />
        ))}
        <ToolButton icon={X} label={t("common.close")} onClick={() => showPane(null)} />
      </Flex>
      <Box key={column.key} flex="1" minH="0" overflowY="auto" px="2" py="1.5">
        {pane.kind === "values" ? (
          <ValueList view={view} column={column} query={query} />
        ) : (
          <ColumnStatistics view={view} column={column} />
        )}
      </Box>
    </Flex>
  );
}

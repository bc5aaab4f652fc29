import { Flex, Tag } from "@chakra-ui/react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { FeatureQuery } from "#core/survey/query.ts";
import { changeTableQuery } from "#src/state/table-query.ts";
import { CheckField } from "#src/ui/fields.tsx";
import { setCondition, setValueFilter } from "./filters.ts";
import type { View } from "./use-cursor.ts";

const VALUES_NAMED = 3;

function Chip({ children, onRemove }: { children: string; onRemove: () => void }): ReactNode {
  const { t } = useTranslation();
  return (
    <Tag.Root size="lg" maxW="280px" flexShrink="0" title={children}>
      <Tag.Label textStyle="caption" truncate display="block">
        {children}
      </Tag.Label>
      <Tag.EndElement>
        <Tag.CloseTrigger
          type="button"
          cursor="pointer"
          aria-label={t("table.removeFilter", { filter: children })}
          onClick={onRemove}
        />
      </Tag.EndElement>
    </Tag.Root>
  );
}

/** Every filter that has no field on show, so that none works unseen. */
export function FilterChips({
  view: { layer, columns },
  query,
  filtersShown,
}: {
  view: View;
  query: FeatureQuery;
  filtersShown: boolean;
}) {
  const { t } = useTranslation();
  const { within, values = [] } = query;
  const filters = filtersShown ? [] : (query.filters ?? []);
  if (!within && values.length + filters.length === 0) return null;
  const columnOf = (key: string) => columns.find((column) => column.key === key);
  const setWithin = (area: FeatureQuery["within"]) =>
    changeTableQuery(layer.id, (before) => ({ ...before, within: area }));
  return (
    <Flex
      align="center"
      gap="2"
      px="2"
      py="1"
      borderBottomWidth="1px"
      flexShrink="0"
      overflowX="auto"
      whiteSpace="nowrap"
    >
      {filters.map(({ column, condition }) => (
        <Chip key={column} onRemove={() => setCondition(layer.id, column, "")}>
          {`${columnOf(column)?.title}: ${condition}`}
        </Chip>
      ))}
      {values.map(({ column, values: all, except }) => {
        const named = all
          .slice(0, VALUES_NAMED)
          .map((value) => (value && columnOf(column)?.label(value)) || t("table.emptyValue"));
        const list = named.join(", ") + (all.length > VALUES_NAMED ? ` +${all.length - VALUES_NAMED}` : "");
        return (
          <Chip key={column} onRemove={() => setValueFilter(layer.id, { column, values: [], except: true })}>
            {`${columnOf(column)?.title} ${except ? "≠" : "="} ${list || "—"}`}
          </Chip>
        );
      })}
      {within && (
        <>
          <Chip onRemove={() => setWithin(undefined)}>{t("table.within.chip", { name: within.name })}</Chip>
          <CheckField
            label={t("table.within.wholly")}
            checked={within.relation === "inside"}
            onChange={(inside) => setWithin({ ...within, relation: inside ? "inside" : "touching" })}
          />
        </>
      )}
    </Flex>
  );
}

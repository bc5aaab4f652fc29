import { Input } from "@chakra-ui/react";
import { ArrowDown, ArrowUp } from "lucide-react";
import { useTranslation } from "react-i18next";
import { parseCondition } from "#core/survey/condition.ts";
import type { FeatureQuery } from "#core/survey/query.ts";
import { changeTableQuery } from "#src/state/table-query.ts";
import type { PointColumn } from "#src/ui/point-columns.ts";
import { useTyped } from "./use-typed.ts";

interface Props {
  layerId: string;
  columns: PointColumn[];
  query: FeatureQuery;
  filtersShown: boolean;
}

/** Ascending, descending, then the file's own order. */
function nextSort({ sort }: FeatureQuery, column: string): FeatureQuery["sort"] {
  if (sort?.column !== column) return { column, descending: false };
  return sort.descending ? undefined : { column, descending: true };
}

function Filter({
  layerId,
  column: { key, title, numeric },
  query,
}: {
  layerId: string;
  column: PointColumn;
  query: FeatureQuery;
}) {
  const { t } = useTranslation();
  const [text, setText] = useTyped(query.filters?.find(({ column }) => column === key)?.condition ?? "", (condition) =>
    changeTableQuery(layerId, (before) => ({
      ...before,
      filters: [
        ...(before.filters ?? []).filter(({ column }) => column !== key),
        ...(condition ? [{ column: key, condition }] : []),
      ],
    })),
  );
  return (
    <Input
      aria-label={t("points.filterBy", { column: title })}
      placeholder={numeric ? ">10 <20" : t("points.contains")}
      dir={numeric ? "ltr" : undefined}
      aria-invalid={parseCondition(text, numeric ? "number" : "text") === null}
      h="6"
      px="1.5"
      bg="bg.panel"
      maxLength={255}
      textAlign={numeric ? "end" : "start"}
      value={text}
      onChange={(event) => setText(event.target.value)}
    />
  );
}

export function TableHead({ layerId, columns, query, filtersShown }: Props) {
  return (
    <div role="rowgroup" data-head>
      <div role="row" aria-rowindex={1}>
        {columns.map(({ key, title, numeric }) => {
          const sort = query.sort?.column === key ? query.sort : null;
          return (
            <div
              key={key}
              role="columnheader"
              data-numeric={numeric || undefined}
              aria-sort={sort ? (sort.descending ? "descending" : "ascending") : undefined}
            >
              <button
                type="button"
                title={title}
                onClick={() => changeTableQuery(layerId, (before) => ({ ...before, sort: nextSort(before, key) }))}
              >
                <span>{title}</span>
                {sort && (sort.descending ? <ArrowDown size={13} /> : <ArrowUp size={13} />)}
              </button>
            </div>
          );
        })}
      </div>
      {filtersShown && (
        <div data-filters>
          {columns.map((column) => (
            <Filter key={column.key} layerId={layerId} column={column} query={query} />
          ))}
        </div>
      )}
    </div>
  );
}

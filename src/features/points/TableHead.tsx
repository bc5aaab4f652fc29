import { Input } from "@chakra-ui/react";
import { ArrowDown, ArrowUp } from "lucide-react";
import { memo } from "react";
import { useTranslation } from "react-i18next";
import { parseCondition } from "#core/survey/condition.ts";
import type { FeatureQuery } from "#core/survey/query.ts";
import { changeTableQuery } from "#src/state/table-query.ts";
import type { TableColumn } from "#src/ui/cells/table-columns.ts";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { ColumnGrip } from "./ColumnGrip.tsx";
import { ColumnMenu } from "./ColumnMenu.tsx";
import { conditionOf, setCondition, takesAll, valueFilterOf } from "./filters.ts";
import { showPane } from "./table-panes.ts";
import type { View } from "./use-cursor.ts";
import { useTyped } from "./use-typed.ts";

/** Ascending, descending, then the file's own order. */
function nextSort({ sort }: FeatureQuery, column: string): FeatureQuery["sort"] {
  if (sort?.column !== column) return { column, descending: false };
  return sort.descending ? undefined : { column, descending: true };
}

function Filter({
  layerId,
  column: { key, title, type, numeric },
  query,
}: {
  layerId: string;
  column: TableColumn;
  query: FeatureQuery;
}) {
  const { t } = useTranslation();
  const [text, setText] = useTyped(conditionOf(query, key), (condition) => setCondition(layerId, key, condition));
  const label = t("points.filterBy", { column: title });
  // Shapes are shown in the user's language, which a query does not know.
  if (key === "shape") {
    return (
      <QuietButton aria-label={label} h="6" color="fg.muted" onClick={() => showPane({ kind: "values", column: key })}>
        …
      </QuietButton>
    );
  }
  return (
    <Input
      aria-label={label}
      placeholder={numeric ? ">10 <20" : type === "date" ? ">2024-05-31" : t("points.contains")}
      dir={numeric || type === "date" ? "ltr" : undefined}
      aria-invalid={parseCondition(text, type) === null}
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

interface Props extends Pick<View, "columns"> {
  layerId: string;
  query: FeatureQuery;
  filtersShown: boolean;
}

/** Its menus are not rendered again for each step of scrolling. */
export const TableHead = memo(function TableHead({ layerId, columns, query, filtersShown }: Props) {
  return (
    <div role="rowgroup" data-head>
      <div role="row" aria-rowindex={1}>
        {columns.map((column) => {
          const { key, title, numeric } = column;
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
              <ColumnMenu
                column={column}
                filtered={conditionOf(query, key) !== "" || !takesAll(valueFilterOf(query, key))}
              />
              {!numeric && <ColumnGrip layerId={layerId} column={key} />}
            </div>
          );
        })}
      </div>
      {filtersShown && (
        <div role="row" data-filters>
          {columns.map((column) => (
            <div key={column.key} role="gridcell">
              <Filter layerId={layerId} column={column} query={query} />
            </div>
          ))}
        </div>
      )}
    </div>
  );
});

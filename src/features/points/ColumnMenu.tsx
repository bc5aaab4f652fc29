import { Menu } from "@chakra-ui/react";
import { ChevronDown, Columns3, Diff, Funnel, ListChecks, PencilLine, Replace, Sigma } from "lucide-react";
import { useTranslation } from "react-i18next";
import { attributeOf } from "#core/survey/query.ts";
import { openDialog } from "#src/state/panels.ts";
import { useUneditable } from "#src/state/project.ts";
import { ActionItem, PopupMenu } from "#src/ui/ActionMenu.tsx";
import type { TableColumn } from "#src/ui/cells/table-columns.ts";
import { BULK_EDITS, type BulkEdit, showBulkEdit, showPane } from "./table-panes.ts";

export const BULK_ICONS = { set: PencilLine, add: Diff, replace: Replace };

/** Points are moved on the map, where north and east go together. A text column may hold numbers. */
export function takesEdit({ key, type, editable }: TableColumn, kind: BulkEdit): boolean {
  if (kind === "add") return key === "height" || (attributeOf(key) !== null && (type === "number" || type === "text"));
  return editable && (kind === "set" || type !== "photo");
}

export function ColumnMenu({ column, filtered }: { column: TableColumn; filtered: boolean }) {
  const { t } = useTranslation();
  const readOnly = useUneditable();
  const { key } = column;
  const trigger = (
    <button
      type="button"
      data-menu
      data-filtered={filtered || undefined}
      aria-label={t("common.actionsFor", { name: column.title })}
    >
      {filtered ? <Funnel size={12} fill="currentColor" /> : <ChevronDown size={13} />}
    </button>
  );
  return (
    <PopupMenu trigger={trigger}>
      <ActionItem
        label={t("table.pane.values")}
        icon={ListChecks}
        run={() => showPane({ kind: "values", column: key })}
      />
      <ActionItem
        label={t("table.pane.statistics")}
        icon={Sigma}
        run={() => showPane({ kind: "statistics", column: key })}
      />
      {!readOnly && (
        <>
          <Menu.Separator />
          {BULK_EDITS.filter((kind) => takesEdit(column, kind)).map((kind) => (
            <ActionItem
              key={kind}
              label={`${t(`table.bulk.${kind}`)}…`}
              icon={BULK_ICONS[kind]}
              run={() => showBulkEdit({ kind, column: key })}
            />
          ))}
          <ActionItem label={`${t("columns.title")}…`} icon={Columns3} run={() => openDialog({ kind: "columns" })} />
        </>
      )}
    </PopupMenu>
  );
}

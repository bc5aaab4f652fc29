import { BookmarkPlus, Columns3, Copy, Trash2 } from "lucide-react";
import { useTranslation } from "react-i18next";
import { isVisiting } from "#src/api/visit.ts";
import { openDialog } from "#src/state/panels.ts";
import { useUneditable } from "#src/state/project.ts";
import { useSelection } from "#src/state/selection.ts";
import { type Action, ActionMenu } from "#src/ui/ActionMenu.tsx";
import { copied } from "#src/ui/cells/table-columns.ts";
import { copyRows } from "#src/ui/copy-rows.ts";
import { BULK_ICONS } from "./ColumnMenu.tsx";
import { deleteRows } from "./range-edits.ts";
import { BULK_EDITS, showBulkEdit } from "./table-panes.ts";
import type { View } from "./use-cursor.ts";

export function RowsMenu({ view }: { view: View }) {
  const { t } = useTranslation();
  const { table, rows, columns } = view;
  const readOnly = useUneditable();
  const { mask } = useSelection(table);
  const selected = () => rows.filter((row) => mask![table.vertexStarts[row]!]);
  const noRows = mask ? null : t("table.needsSelection");

  const copy = {
    label: t("table.copyRows"),
    icon: Copy,
    disabledReason: noRows,
    run: () => copyRows(columns.map(copied), selected()),
  };
  const actions: Action[] = [
    ...BULK_EDITS.map((kind) => ({
      label: `${t(`table.bulk.${kind}`)}…`,
      icon: BULK_ICONS[kind],
      disabledReason: readOnly,
      run: () => showBulkEdit({ kind }),
    })),
    copy,
    {
      label: t("table.deleteRows"),
      icon: Trash2,
      disabledReason: readOnly ?? noRows,
      run: () => void deleteRows(view, selected()),
    },
    {
      label: `${t("columns.title")}…`,
      icon: Columns3,
      disabledReason: readOnly,
      run: () => openDialog({ kind: "columns" }),
    },
    { label: `${t("columns.template.save")}…`, icon: BookmarkPlus, run: () => openDialog({ kind: "saveTemplate" }) },
  ];
  return <ActionMenu label={t("table.actions")} actions={isVisiting() ? [copy] : actions} />;
}

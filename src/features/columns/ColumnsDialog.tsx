import { Stack } from "@chakra-ui/react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { LIMITS } from "#core/contract/limits.ts";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { columnsOf } from "#core/survey/editing/setup.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import { attributeKey } from "#core/survey/query.ts";
import { naturalOrder } from "#core/survey/run-query.ts";
import { valueCounts } from "#core/survey/statistics.ts";
import { cellsOf } from "#core/survey/table/cells.ts";
import { useFeatureTable } from "#src/state/layer-data.ts";
import { closeDialog } from "#src/state/panels.ts";
import { useRestyle } from "#src/state/project.ts";
import { rulerOfLayer } from "#src/ui/coordinates.ts";
import { Failure } from "#src/ui/Failure.tsx";
import { FormFooter } from "#src/ui/FormFooter.tsx";
import { Modal } from "#src/ui/Modal.tsx";
import { Message } from "#src/ui/notes.tsx";
import { Loaded } from "#src/ui/states.tsx";
import { askedOf, type ColumnDraft, draftOf, problemOf } from "./column-drafts.ts";
import { ColumnList } from "./ColumnList.tsx";
import { saveColumns } from "./save-columns.ts";

function ColumnsForm({ layer, table, title }: { layer: Layer; table: FeatureTable; title: string }) {
  const { t } = useTranslation();
  const [{ opened, present }] = useState(() => ({ opened: layer, present: columnsOf(layer.version.setup, table) }));
  const [drafts, setDrafts] = useState(() =>
    (present.length > 0 ? present : [{ name: "", type: "text" as const }]).map(draftOf),
  );
  const restyle = useRestyle();
  const [submitted, setSubmitted] = useState(false);
  const save = useMutation({
    mutationFn: () => saveColumns({ opened, layer, table }, present, askedOf(drafts)),
    onSuccess(style) {
      if (Object.keys(style).length > 0) restyle(layer, style);
      closeDialog();
    },
  });
  const deleted = present.filter(({ key }) => !drafts.some((draft) => draft.key === key));

  function valuesOf({ key }: ColumnDraft): string[] {
    const name = present.find((column) => column.key === key)?.name;
    if (name === undefined) return [];
    const counts = valueCounts(cellsOf(table, attributeKey(name), rulerOfLayer(layer.version)), table.ids.keys());
    return counts.size > LIMITS.choices ? [] : [...counts.keys()].filter(Boolean).sort(naturalOrder.compare);
  }
  function submit() {
    setSubmitted(true);
    if (!save.isPending && !drafts.some((draft) => problemOf(t, draft, drafts))) save.mutate();
  }
  const footer = (
    <FormFooter onClose={closeDialog} loading={save.isPending}>
      {t("common.save")}
    </FormFooter>
  );
  return (
    <Modal title={title} width="520px" onClose={closeDialog} onSubmit={submit} footer={footer}>
      <Stack gap="3">
        <ColumnList drafts={drafts} onChange={setDrafts} showProblems={submitted} valuesOf={valuesOf} />
        {deleted.length > 0 && (
          <Message tone="warning" boxed>
            {t("columns.deleting", { names: deleted.map(({ name }) => name).join(t("common.comma")) })}
          </Message>
        )}
        <Failure error={save.error} />
      </Stack>
    </Modal>
  );
}

export default function ColumnsDialog({ layer }: { layer: Layer }) {
  const { t } = useTranslation();
  const loading = useFeatureTable(layer.version);
  const title = `${t("columns.title")} · ${layer.name}`;
  if (loading.data) return <ColumnsForm layer={layer} table={loading.data} title={title} />;
  return (
    <Modal title={title} width="520px" onClose={closeDialog}>
      <Loaded query={loading}>{() => null}</Loaded>
    </Modal>
  );
}

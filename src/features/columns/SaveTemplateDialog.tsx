import { Stack } from "@chakra-ui/react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { columnsOf } from "#core/survey/editing/setup.ts";
import { loadTable } from "#src/state/layer-data.ts";
import { closeDialog } from "#src/state/panels.ts";
import { Failure } from "#src/ui/Failure.tsx";
import { TextField } from "#src/ui/fields.tsx";
import { FormFooter } from "#src/ui/FormFooter.tsx";
import { Modal } from "#src/ui/Modal.tsx";
import { Message } from "#src/ui/notes.tsx";
import { showToast } from "#src/ui/toast.ts";
import { fileNameOf, saveTemplate, useTemplates } from "./layer-templates.ts";

export default function SaveTemplateDialog({ layer: { name: layerName, version, style } }: { layer: Layer }) {
  const { t } = useTranslation();
  const { folderId, files } = useTemplates();
  const [name, setName] = useState(layerName.slice(0, 200));
  const save = useMutation({
    async mutationFn(into: string) {
      await saveTemplate(
        { name: name.trim(), columns: columnsOf(version.setup, await loadTable(version)), style },
        into,
      );
      showToast({ type: "success", title: t("columns.template.saved", { name: name.trim() }) });
    },
  });
  const taken = files.some(
    (file) => file.parentId === folderId && file.name.toLowerCase() === fileNameOf(name).toLowerCase(),
  );
  const submit = () => folderId && name.trim() && !save.isPending && save.mutate(folderId, { onSuccess: closeDialog });
  const footer = (
    <FormFooter onClose={closeDialog} loading={save.isPending || !folderId}>
      {t("common.save")}
    </FormFooter>
  );
  return (
    <Modal title={t("columns.template.save")} width="420px" onClose={closeDialog} onSubmit={submit} footer={footer}>
      <Stack gap="3">
        <TextField
          data-autofocus
          label={t("common.name")}
          help={t("columns.template.help")}
          error={name.trim() ? undefined : t("columns.needsName")}
          maxLength={200}
          value={name}
          onChange={setName}
        />
        {taken && !save.isPending && <Message tone="info">{t("columns.template.taken")}</Message>}
        <Failure error={save.error} />
      </Stack>
    </Modal>
  );
}

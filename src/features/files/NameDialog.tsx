import { Stack } from "@chakra-ui/react";
import { useMutation } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { z } from "zod";
import { name } from "#core/contract/schemas/common.ts";
import type { Entry } from "#core/contract/schemas/folders.ts";
import { call } from "#src/api/client.ts";
import { refresh } from "#src/state/server-data.ts";
import { TextField } from "#src/ui/fields.tsx";
import { FormFooter } from "#src/ui/FormFooter.tsx";
import { Modal } from "#src/ui/Modal.tsx";
import { useForm } from "#src/ui/use-form.ts";
import { closeFileDialog } from "./file-dialogs.ts";

const schema = z.object({ name, remark: z.string().trim().max(2000) });

/** Renames `entry` and remarks on it, or else creates a folder in `parentId`. */
export function NameDialog({ entry, parentId }: { entry?: Entry; parentId?: string }) {
  const { t } = useTranslation();
  const form = useForm(
    schema,
    { name: entry?.name ?? "", remark: entry?.remark ?? "" },
    { name: t("common.name"), remark: t("files.remark") },
  );
  const save = useMutation({
    async mutationFn(body: z.infer<typeof schema>) {
      if (entry)
        await call(entry.version ? "updateFile" : "updateFolder", { params: { id: entry.id }, body }, { quiet: true });
      else await call("createFolder", { body: { parentId: parentId!, name: body.name } }, { quiet: true });
      await refresh("file", "folder", "project");
    },
    onSuccess: closeFileDialog,
  });
  function submit() {
    const values = form.submit();
    if (values && !save.isPending) save.mutate(values);
  }
  const footer = (
    <FormFooter onClose={closeFileDialog} loading={save.isPending}>
      {entry ? t("common.save") : t("files.create")}
    </FormFooter>
  );
  return (
    <Modal
      title={entry ? t("files.editTitle") : t("files.newFolder")}
      onClose={closeFileDialog}
      onSubmit={submit}
      footer={footer}
    >
      <Stack gap="3">
        <TextField
          {...form.field("name")}
          {...(save.error && { error: save.error.message })}
          data-autofocus
          autoComplete="off"
        />
        {entry && <TextField {...form.field("remark")} autoComplete="off" />}
      </Stack>
    </Modal>
  );
}

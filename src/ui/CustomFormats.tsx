import { Button, Menu, Stack, Text } from "@chakra-ui/react";
import { Bookmark, BookmarkPlus, ChevronDown, Trash2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { z } from "zod";
import { name } from "#core/contract/schemas/common.ts";
import type { CustomFormat } from "#core/contract/schemas/imports.ts";
import type { TableLayout } from "#core/survey/read-settings.ts";
import { useList, useWrite } from "#src/state/server-data.ts";
import { useLacking, useSpace } from "#src/state/space.ts";
import { ActionItem, PopupMenu } from "./ActionMenu.tsx";
import { Failure } from "./Failure.tsx";
import { TextField } from "./fields.tsx";
import { ListRow } from "./ListRow.tsx";
import { Modal } from "./Modal.tsx";
import { Group } from "./Panel.tsx";
import { QuietButton } from "./QuietButton.tsx";
import { ToolButton } from "./ToolButton.tsx";
import { useForm } from "./use-form.ts";

/** Applies a saved column layout, or saves the present one. */
export function CustomFormats({
  layout,
  onApply,
}: {
  layout: Partial<TableLayout>;
  onApply: (layout: TableLayout) => void;
}) {
  const { t } = useTranslation();
  const formats = useList("listFormats", { query: { spaceId: useSpace().id } }).data ?? [];
  const lacking = useLacking("editor");
  const [managing, setManaging] = useState(false);
  const trigger = (
    <QuietButton>
      <Bookmark /> {t("formats.title")} <ChevronDown />
    </QuietButton>
  );
  return (
    <>
      <PopupMenu trigger={trigger}>
        {formats.map((format) => (
          <ActionItem key={format.id} icon={Bookmark} label={format.name} run={() => onApply(format.layout)} />
        ))}
        {formats.length > 0 && <Menu.Separator />}
        <ActionItem
          icon={BookmarkPlus}
          disabledReason={lacking}
          label={formats.length > 0 ? t("formats.saveOrDelete") : t("formats.saveCurrent")}
          run={() => setManaging(true)}
        />
      </PopupMenu>
      {managing && <FormatsDialog layout={layout} formats={formats} onClose={() => setManaging(false)} />}
    </>
  );
}

const schema = z.object({ name });

function FormatsDialog({
  layout,
  formats,
  onClose,
}: {
  layout: Partial<TableLayout>;
  formats: CustomFormat[];
  onClose: () => void;
}) {
  const { t } = useTranslation();
  const spaceId = useSpace().id;
  const add = useWrite("addFormat", ["format"], { quiet: true });
  const remove = useWrite("deleteFormat", ["format"]);
  const form = useForm(schema, { name: "" }, { name: t("formats.name") });
  const {
    columns = [],
    decimalMark = ".",
    delimiter = decimalMark === "," ? ";" : ",",
    header = true,
    angles = "degrees",
    encoding = "utf-8",
  } = layout;
  const describe = (roles: TableLayout["columns"]) =>
    roles.map((role) => t(`import.role.${role}`)).join(t("common.comma"));

  function save() {
    const values = form.submit();
    if (values && !add.isPending)
      add.mutate(
        { body: { ...values, spaceId, layout: { columns, delimiter, decimalMark, header, angles, encoding } } },
        { onSuccess: onClose },
      );
  }
  const footer = (
    <Button type="submit" loading={add.isPending}>
      {t("common.save")}
    </Button>
  );
  return (
    <Modal title={t("formats.title")} onClose={onClose} onSubmit={save} footer={footer}>
      <Stack gap="4">
        <Text color="fg.muted">{t("formats.help")}</Text>
        <TextField {...form.field("name")} help={describe(columns)} data-autofocus autoComplete="off" />
        <Failure error={add.error} />
        {formats.length > 0 && (
          <Group title={t("formats.saved")}>
            <ul>
              {formats.map(({ id, name: title, layout: saved }) => (
                <ListRow key={id} mx="-2" icon={<Bookmark size={16} />} title={title} detail={describe(saved.columns)}>
                  <ToolButton
                    icon={Trash2}
                    label={t("formats.delete", { name: title })}
                    onClick={() => remove.mutate({ params: { id } })}
                  />
                </ListRow>
              ))}
            </ul>
          </Group>
        )}
      </Stack>
    </Modal>
  );
}

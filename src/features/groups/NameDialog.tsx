import { useTranslation } from "react-i18next";
import { z } from "zod";
import type { Space } from "#core/contract/schemas/accounts.ts";
import { name } from "#core/contract/schemas/common.ts";
import { useWrite } from "#src/state/server-data.ts";
import { TextField } from "#src/ui/fields.tsx";
import { useForm } from "#src/ui/use-form.ts";
import { FormModal } from "#src/ui/FormModal.tsx";
import { useShowGroup } from "./use-show-group.ts";

const schema = z.object({ name });

/** Renames `group`, or else creates one. */
export function NameDialog({ group, onClose }: { group?: Space; onClose: () => void }) {
  const { t } = useTranslation();
  const show = useShowGroup();
  const create = useWrite("createGroup", ["group"], { quiet: true });
  const rename = useWrite("updateGroup", ["group"], { quiet: true });
  const form = useForm(schema, { name: group?.name ?? "" }, { name: t("groups.name") });

  function submit() {
    const body = form.submit();
    if (!body) return;
    if (group) return rename.mutate({ params: { id: group.id }, body }, { onSuccess: onClose });
    const onSuccess = ({ id }: { id: string }) => {
      onClose();
      show(id);
    };
    create.mutate({ body }, { onSuccess });
  }

  return (
    <FormModal
      title={group ? t("groups.rename") : t("groups.new")}
      submitLabel={group ? t("common.save") : t("groups.create")}
      write={group ? rename : create}
      onSubmit={submit}
      onClose={onClose}
    >
      <TextField
        {...form.field("name")}
        help={group ? undefined : t("groups.newHelp")}
        data-autofocus
        autoComplete="off"
      />
    </FormModal>
  );
}

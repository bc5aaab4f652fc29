import { useTranslation } from "react-i18next";
import { navigate } from "wouter/use-browser-location";
import { z } from "zod";
import { groupedCode, plainCode } from "#core/contract/invitation-code.ts";
import { name } from "#core/contract/schemas/common.ts";
import { useWrite } from "#src/state/server-data.ts";
import { TextField } from "#src/ui/fields.tsx";
import { useForm } from "#src/ui/use-form.ts";
import { FormModal } from "#src/ui/FormModal.tsx";

const schema = z.object({ code: name });

/** Checks a typed code, so that a slip can be mended in place, and then opens the page that its link would. */
export function CodeDialog({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  const check = useWrite("previewInvitation", [], { quiet: true });
  const form = useForm(schema, { code: "" }, { code: t("groups.code") });

  function submit() {
    const body = form.submit();
    if (body) check.mutate({ body }, { onSuccess: () => navigate(`/join/${groupedCode(plainCode(body.code))}`) });
  }

  return (
    <FormModal
      title={t("groups.joinByCode")}
      submitLabel={t("groups.continue")}
      write={check}
      onSubmit={submit}
      onClose={onClose}
    >
      <TextField
        {...form.field("code")}
        help={t("groups.codeHelp")}
        placeholder="XXXX-XXXX-XXXX"
        data-autofocus
        autoComplete="off"
        autoCapitalize="characters"
        spellCheck={false}
      />
    </FormModal>
  );
}

import { useTranslation } from "react-i18next";
import { z } from "zod";
import { name } from "#core/contract/schemas/common.ts";
import { type Account, email, type ResetLink } from "#core/contract/schemas/users.ts";
import { formatDate } from "#src/i18n/format.ts";
import { useWrite } from "#src/state/server-data.ts";
import { TextField } from "#src/ui/fields.tsx";
import { useForm } from "#src/ui/use-form.ts";
import { FormModal } from "#src/ui/FormModal.tsx";
import { SecretDialog } from "./parts.tsx";

const accountSchema = z.object({ name, email: z.string().trim().pipe(email) });

export function LinkDialog({ account, link, onClose }: { account: Account; link: ResetLink; onClose: () => void }) {
  const { t } = useTranslation();
  return (
    <SecretDialog
      title={t("users.resetLink")}
      text={t("users.resetLinkHelp", { email: account.email, time: formatDate(link.expiresAt) })}
      secret={new URL(link.url, location.origin).href}
      onClose={onClose}
    />
  );
}

export function NewAccount({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  const create = useWrite("createAccount", [], { quiet: true });
  const form = useForm(
    accountSchema,
    { name: "", email: "" },
    { name: t("users.fullName"), email: t("account.email") },
  );
  if (create.data) return <LinkDialog {...create.data} onClose={onClose} />;

  function submit() {
    const body = form.submit();
    if (body) create.mutate({ body });
  }
  return (
    <FormModal
      title={t("users.newAccount")}
      submitLabel={t("users.create")}
      write={create}
      onSubmit={submit}
      onClose={onClose}
    >
      <TextField {...form.field("name")} autoComplete="off" autoFocus />
      <TextField {...form.field("email")} help={t("users.newAccountHelp")} type="email" autoComplete="off" />
    </FormModal>
  );
}

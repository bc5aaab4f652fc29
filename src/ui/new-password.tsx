import { useTranslation } from "react-i18next";
import { z } from "zod";
import { newPassword } from "#core/contract/schemas/users.ts";
import { TextField } from "./fields.tsx";

/** For a form's schema. The form itself must refuse two that differ. */
export const passwordRules = { password: newPassword, again: z.string().min(1) };

interface PasswordForm {
  values: { password: string; again: string };
  attempted: boolean;
  field(name: "password" | "again"): Parameters<typeof TextField>[0];
}

export function NewPasswordFields({ form, autoFocus }: { form: PasswordForm; autoFocus?: boolean }) {
  const { t } = useTranslation();
  const { password, again } = form.values;
  const mismatch = again.length >= password.length ? again !== password : form.attempted && again !== "";
  const secret = { size: "sm", type: "password", autoComplete: "new-password" } as const;
  return (
    <>
      <TextField {...form.field("password")} {...secret} autoFocus={autoFocus} />
      <TextField {...form.field("again")} {...(mismatch && { error: t("account.passwordsDiffer") })} {...secret} />
    </>
  );
}

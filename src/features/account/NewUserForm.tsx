import { Button } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import { z } from "zod";
import { name } from "#core/contract/schemas/common.ts";
import { email } from "#core/contract/schemas/users.ts";
import { Failure } from "#src/ui/Failure.tsx";
import { TextField } from "#src/ui/fields.tsx";
import { Form } from "#src/ui/Form.tsx";
import { NewPasswordFields, passwordRules } from "#src/ui/new-password.tsx";
import { useForm } from "#src/ui/use-form.ts";

const schema = z.object({ name, email: z.string().trim().pipe(email), ...passwordRules });

interface Props {
  action: string;
  write: { error: Error | null; isPending: boolean; isSuccess: boolean };
  onSubmit: (user: Record<"name" | "email" | "password", string>) => void;
}

export function NewUserForm({ action, write, onSubmit }: Props) {
  const { t } = useTranslation();
  const form = useForm(
    schema,
    { name: "", email: "", password: "", again: "" },
    {
      name: t("account.name"),
      email: t("account.email"),
      password: t("account.password"),
      again: t("account.passwordAgain"),
    },
  );
  function submit() {
    const values = form.submit();
    if (!values) return;
    const { again, ...user } = values;
    if (again === user.password) onSubmit(user);
  }
  return (
    <Form onSubmit={submit}>
      <TextField {...form.field("name")} size="sm" autoComplete="name" autoFocus />
      <TextField {...form.field("email")} size="sm" type="email" autoComplete="username" />
      <NewPasswordFields form={form} />
      <Failure error={write.error} />
      <Button type="submit" size="sm" loading={write.isPending || write.isSuccess}>
        {action}
      </Button>
    </Form>
  );
}

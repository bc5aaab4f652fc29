import { Button } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import { Link, useSearchParams } from "wouter";
import { z } from "zod";
import { LIMITS } from "#core/contract/limits.ts";
import { name } from "#core/contract/schemas/common.ts";
import { useReply, useWrite } from "#src/state/server-data.ts";
import { TextField } from "#src/ui/fields.tsx";
import { Form } from "#src/ui/Form.tsx";
import { Message } from "#src/ui/notes.tsx";
import { PlainPage } from "#src/ui/PlainPage.tsx";
import { useForm } from "#src/ui/use-form.ts";

const schema = z.object({
  name,
  email: z.string().trim().pipe(z.email()),
  password: z.string().min(LIMITS.passwordMinLength).max(LIMITS.passwordMaxLength),
  again: z.string().min(1),
});

/** Where the link printed at the first start leads. */
export default function SetupPage() {
  const { t } = useTranslation();
  const [query] = useSearchParams();
  const setup = useReply("getSetupState", {});
  const create = useWrite("createAdministrator", [], { quiet: true });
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
  const { password, again } = form.values;
  const mismatch = again.length >= password.length ? again !== password : form.attempted && again !== "";

  if (setup.data?.pending === false) {
    return (
      <PlainPage title={t("account.setupDone")} text={t("account.setupDoneHelp")}>
        <Button asChild size="sm">
          <Link href="/">{t("pages.toWorkspace")}</Link>
        </Button>
      </PlainPage>
    );
  }

  function submit() {
    const values = form.submit();
    if (!values || password !== again) return;
    const body = {
      name: values.name,
      email: values.email,
      password,
      setupToken: query.get("token") ?? "",
      redirect: "/",
    };
    create.mutate({ body }, { onSuccess: (reply) => location.replace(reply.location) });
  }
  return (
    <PlainPage title={t("account.setup")} text={t("account.setupHelp")}>
      <Form onSubmit={submit}>
        <TextField {...form.field("name")} size="sm" autoComplete="name" autoFocus />
        <TextField {...form.field("email")} size="sm" type="email" autoComplete="username" />
        <TextField {...form.field("password")} size="sm" type="password" autoComplete="new-password" />
        <TextField
          {...form.field("again")}
          {...(mismatch && { error: t("account.passwordsDiffer") })}
          size="sm"
          type="password"
          autoComplete="new-password"
        />
        {create.error && (
          <Message tone="error" boxed>
            {create.error.message}
          </Message>
        )}
        <Button type="submit" size="sm" loading={create.isPending || create.isSuccess}>
          {t("account.createAdministrator")}
        </Button>
      </Form>
    </PlainPage>
  );
}

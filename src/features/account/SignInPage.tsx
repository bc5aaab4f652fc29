import { Button, Flex } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import { useSearchParams } from "wouter";
import { z } from "zod";
import { useReply, useWrite } from "#src/state/server-data.ts";
import { TextField } from "#src/ui/fields.tsx";
import { Form } from "#src/ui/Form.tsx";
import { PlainPage } from "#src/ui/PlainPage.tsx";
import { Refused } from "#src/ui/Refused.tsx";
import { useForm } from "#src/ui/use-form.ts";
import { AccountLink } from "./AccountLink.tsx";

const schema = z.object({ email: z.string().trim().pipe(z.email()), password: z.string().min(1) });

/** This server's own sign-on page. It hands the browser back to `redirect` with a one-time code. */
export default function SignInPage() {
  const { t } = useTranslation();
  const [query] = useSearchParams();
  const setup = useReply("getSetupState", {});
  const options = useReply("getSignInOptions", {});
  const signIn = useWrite("signIn", [], { quiet: true });
  const form = useForm(
    schema,
    { email: "", password: "" },
    { email: t("account.email"), password: t("account.password") },
  );

  if (setup.data?.pending)
    return <PlainPage title={t("account.noAdministrator")} text={t("account.noAdministratorHelp")} />;

  function submit() {
    const values = form.submit();
    if (!values) return;
    signIn.mutate(
      { body: { ...values, redirect: query.get("redirect") || "/" } },
      { onSuccess: (reply) => location.replace(reply.location) },
    );
  }
  return (
    <PlainPage title={t("account.signIn")} text={t("account.tagline")}>
      <Form onSubmit={submit}>
        <TextField {...form.field("email")} size="sm" type="email" autoComplete="username" autoFocus />
        <TextField {...form.field("password")} size="sm" type="password" autoComplete="current-password" />
        <Refused error={signIn.error} />
        <Button type="submit" size="sm" loading={signIn.isPending || signIn.isSuccess}>
          {t("account.signIn")}
        </Button>
      </Form>
      <Flex justify="space-between" columnGap="4" wrap="wrap">
        <AccountLink to="/reset-password">{t("account.forgot")}</AccountLink>
        {options.data?.signUp && <AccountLink to="/sign-up">{t("account.signUp")}</AccountLink>}
      </Flex>
    </PlainPage>
  );
}

import { Button } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import { useSearchParams } from "wouter";
import { z } from "zod";
import { email } from "#core/contract/schemas/users.ts";
import { useReply, useWrite } from "#src/state/server-data.ts";
import { Failure } from "#src/ui/Failure.tsx";
import { TextField } from "#src/ui/fields.tsx";
import { Form } from "#src/ui/Form.tsx";
import { NewPasswordFields, passwordRules } from "#src/ui/new-password.tsx";
import { PlainPage } from "#src/ui/PlainPage.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { Loaded } from "#src/ui/states.tsx";
import { useForm } from "#src/ui/use-form.ts";
import { AccountLink } from "./AccountLink.tsx";

const requestSchema = z.object({ email: z.string().trim().pipe(email) });
const passwordSchema = z.object(passwordRules);

function AskForLink() {
  const { t } = useTranslation();
  const request = useWrite("requestPasswordReset", [], { quiet: true });
  const form = useForm(requestSchema, { email: "" }, { email: t("account.email") });
  if (request.isSuccess)
    return (
      <>
        <p role="status">{t("account.linkSent", request.variables.body)}</p>
        <QuietButton size="sm" onClick={request.reset}>
          {t("account.otherAddress")}
        </QuietButton>
      </>
    );

  function submit() {
    const body = form.submit();
    if (body) request.mutate({ body });
  }
  return (
    <Form onSubmit={submit}>
      <TextField {...form.field("email")} size="sm" type="email" autoComplete="username" autoFocus />
      <Failure error={request.error} />
      <Button type="submit" size="sm" loading={request.isPending}>
        {t("account.sendLink")}
      </Button>
    </Form>
  );
}

function Forgotten() {
  const { t } = useTranslation();
  const options = useReply("getSignInOptions", {});
  return (
    <PlainPage title={t("account.reset")}>
      <Loaded query={options}>
        {({ resetByMail }) => (resetByMail ? <AskForLink /> : <p>{t("errors.CP00302008")}</p>)}
      </Loaded>
      <AccountLink to="/sign-in">{t("account.backToSignIn")}</AccountLink>
    </PlainPage>
  );
}

function ChoosePassword({ resetToken }: { resetToken: string }) {
  const { t } = useTranslation();
  const reset = useWrite("resetPassword", [], { quiet: true });
  const form = useForm(
    passwordSchema,
    { password: "", again: "" },
    { password: t("account.newPassword"), again: t("account.passwordAgain") },
  );
  function submit() {
    const values = form.submit();
    if (!values || values.password !== values.again) return;
    reset.mutate(
      { body: { resetToken, password: values.password, redirect: "/" } },
      { onSuccess: (reply) => location.replace(reply.location) },
    );
  }
  return (
    <PlainPage title={t("account.choosePassword")} text={t("account.choosePasswordHelp")}>
      <Form onSubmit={submit}>
        <NewPasswordFields form={form} autoFocus />
        <Failure error={reset.error} />
        <Button type="submit" size="sm" loading={reset.isPending || reset.isSuccess}>
          {t("account.saveAndSignIn")}
        </Button>
      </Form>
      {reset.error && <AccountLink to="/reset-password">{t("account.newLink")}</AccountLink>}
    </PlainPage>
  );
}

/** Where a reset link leads. Without its token, it is where one is asked for. */
export default function ResetPasswordPage() {
  const token = useSearchParams()[0].get("token");
  return token ? <ChoosePassword resetToken={token} /> : <Forgotten />;
}

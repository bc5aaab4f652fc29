import { Button, Flex, Separator, Text } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import { useSearchParams } from "wouter";
import { z } from "zod";
import { useReply, useWrite } from "#src/state/server-data.ts";
import { Failure } from "#src/ui/Failure.tsx";
import { TextField } from "#src/ui/fields.tsx";
import { Form } from "#src/ui/Form.tsx";
import { LegalLinks } from "#src/ui/LegalLinks.tsx";
import { PlainPage } from "#src/ui/PlainPage.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { RegionSelect } from "#src/ui/RegionSelect.tsx";
import { Loaded } from "#src/ui/states.tsx";
import { useForm } from "#src/ui/use-form.ts";
import { AccountLink } from "./AccountLink.tsx";
import { useProvider } from "./use-provider.ts";

const schema = z.object({ email: z.string().trim().pipe(z.email()), password: z.string().min(1) });

function PasswordForm({ redirect, isMainWay }: { redirect: string; isMainWay: boolean }) {
  const { t } = useTranslation();
  const options = useReply("getSignInOptions", {});
  const signIn = useWrite("signIn", [], { quiet: true });
  const form = useForm(
    schema,
    { email: "", password: "" },
    { email: t("account.email"), password: t("account.password") },
  );
  function submit() {
    const values = form.submit();
    if (values)
      signIn.mutate({ body: { ...values, redirect } }, { onSuccess: (reply) => location.replace(reply.location) });
  }
  const Submit = isMainWay ? Button : QuietButton;
  return (
    <>
      <Form onSubmit={submit}>
        <TextField {...form.field("email")} size="sm" type="email" autoComplete="username" autoFocus={isMainWay} />
        <TextField {...form.field("password")} size="sm" type="password" autoComplete="current-password" />
        <Failure error={signIn.error} />
        <Submit type="submit" size="sm" loading={signIn.isPending || signIn.isSuccess}>
          {t("account.signIn")}
        </Submit>
      </Form>
      <Flex justify="space-between" columnGap="4" wrap="wrap">
        <AccountLink to="/reset-password">{t("account.forgot")}</AccountLink>
        {options.data?.signUp && <AccountLink to="/sign-up">{t("account.signUp")}</AccountLink>}
      </Flex>
    </>
  );
}

/** This server's own sign-on page. It hands the browser back to `redirect` with a one-time code. */
export default function SignInPage() {
  const { t } = useTranslation();
  const redirect = useSearchParams()[0].get("redirect") || "/";
  const setup = useReply("getSetupState", {});
  const { provider, begin, leave } = useProvider(redirect, !setup.isPending && !setup.data?.pending);

  if (setup.data?.pending) {
    return (
      <PlainPage title={t("account.noAdministrator")} text={t("account.noAdministratorHelp")}>
        <RegionSelect />
      </PlainPage>
    );
  }
  return (
    <PlainPage title={t("account.signIn")} text={t("account.tagline")}>
      <RegionSelect />
      <Loaded query={provider}>
        {(outside) => (
          <>
            {outside && (
              <>
                <Button
                  size="sm"
                  h="auto"
                  minH="9"
                  py="1.5"
                  whiteSpace="normal"
                  loading={begin.isPending}
                  onClick={leave}
                >
                  {t("account.provider.continue", { provider: outside.name })}
                </Button>
                <Failure error={begin.error} />
                <Flex align="center" gap="3">
                  <Separator flex="1" />
                  <Text textStyle="caption" color="fg.muted">
                    {t("account.provider.orPassword")}
                  </Text>
                  <Separator flex="1" />
                </Flex>
              </>
            )}
            <PasswordForm redirect={redirect} isMainWay={!outside} />
          </>
        )}
      </Loaded>
      <LegalLinks />
    </PlainPage>
  );
}

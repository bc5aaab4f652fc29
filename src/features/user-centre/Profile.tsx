import { Button, SimpleGrid } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import { z } from "zod";
import { LANGUAGES } from "#core/contract/languages.ts";
import type { Customer } from "#core/contract/schemas/accounts.ts";
import { name } from "#core/contract/schemas/common.ts";
import { email, offeredPassword } from "#core/contract/schemas/users.ts";
import { changeOwnLanguage, userChanged } from "#src/state/auth.ts";
import { useLanguage } from "#src/state/language.ts";
import { THEMES, usePreferences } from "#src/state/preferences.ts";
import { useReply, useWrite } from "#src/state/server-data.ts";
import { Card } from "#src/ui/Card.tsx";
import { Failure } from "#src/ui/Failure.tsx";
import { SelectField, TextField } from "#src/ui/fields.tsx";
import { Form } from "#src/ui/Form.tsx";
import { showToast } from "#src/ui/toast.ts";
import { useForm } from "#src/ui/use-form.ts";

function Identity({ user }: { user: Customer }) {
  const { t } = useTranslation();
  const rename = useWrite("updateCustomer", ["space"], { quiet: true });
  const readdress = useWrite("changeEmail", [], { quiet: true });
  // A new address needs the password.
  const isAddressFixed = useReply("getSignOnMethods", {}).data?.hasPassword === false;
  const isNew = (address: string) => address.trim().toLowerCase() !== user.email;
  const form = useForm(
    (values) =>
      z.object({
        name,
        email: z.string().trim().pipe(email),
        currentPassword: offeredPassword.min(isNew(values.email) ? 1 : 0),
      }),
    { name: user.name, email: user.email, currentPassword: "" },
    { name: t("account.name"), email: t("account.email"), currentPassword: t("users.currentPassword") },
  );

  async function save() {
    const values = form.submit();
    if (!values) return;
    const { name: newName, ...body } = values;
    readdress.reset();
    if (isNew(body.email)) userChanged(await readdress.mutateAsync({ body }));
    form.field("currentPassword").onChange("");
    userChanged(await rename.mutateAsync({ body: { name: newName } }));
    showToast({ type: "success", title: t("users.saved") });
  }
  return (
    <Card title={t("users.sections.profile")} text={t("users.profileHelp")}>
      <Form onSubmit={() => void save().catch(() => {})}>
        <SimpleGrid columns={{ base: 1, md: 2 }} gap="4">
          <TextField {...form.field("name")} size="sm" autoComplete="name" />
          <TextField
            {...form.field("email")}
            size="sm"
            type="email"
            autoComplete="username"
            {...(isAddressFixed && { readOnly: true, help: t("account.provider.fixedEmail") })}
          />
          {isNew(form.values.email) && (
            <TextField
              {...form.field("currentPassword")}
              help={t("users.emailNeedsPassword")}
              size="sm"
              type="password"
              autoComplete="current-password"
            />
          )}
        </SimpleGrid>
        <Failure error={readdress.error ?? rename.error} />
        <Button type="submit" alignSelf="start" loading={rename.isPending || readdress.isPending}>
          {t("common.save")}
        </Button>
      </Form>
    </Card>
  );
}

export function Profile({ user }: { user: Customer }) {
  const { t } = useTranslation();
  const { language } = useLanguage();
  const theme = usePreferences((preferences) => preferences.theme);
  return (
    <>
      <Identity user={user} />
      <Card title={t("users.preferences")}>
        <SimpleGrid columns={{ base: 1, md: 2 }} gap="4">
          <SelectField
            label={t("account.language")}
            value={language}
            options={LANGUAGES.map((each) => [each.key, each.name] as const)}
            onChange={changeOwnLanguage}
          />
          <SelectField
            label={t("account.theme")}
            value={theme}
            options={THEMES.map((each) => [each, t(`account.themes.${each}`)] as const)}
            onChange={(chosen) => usePreferences.setState({ theme: chosen })}
          />
        </SimpleGrid>
      </Card>
    </>
  );
}

import { Badge, Box, Button } from "@chakra-ui/react";
import Bowser from "bowser";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { z } from "zod";
import { offeredPassword } from "#core/contract/schemas/users.ts";
import { formatDate } from "#src/i18n/format.ts";
import { useList, useReply, useWrite } from "#src/state/server-data.ts";
import { Card } from "#src/ui/Card.tsx";
import { Failure } from "#src/ui/Failure.tsx";
import { TextField } from "#src/ui/fields.tsx";
import { Form } from "#src/ui/Form.tsx";
import { NewPasswordFields, passwordRules } from "#src/ui/new-password.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { Loaded } from "#src/ui/states.tsx";
import { showToast } from "#src/ui/toast.ts";
import { useForm } from "#src/ui/use-form.ts";
import { Identities } from "./Identities.tsx";
import { Row } from "./parts.tsx";
import { useFresh } from "./use-fresh.ts";

const schema = z.object({ currentPassword: offeredPassword.min(1), ...passwordRules });

function deviceOf(userAgent: string): string {
  const { browser, os } = Bowser.parse(userAgent);
  return [browser.name, os.name].filter(Boolean).join(" · ") || userAgent;
}

function PasswordForm({ onChanged }: { onChanged: () => void }) {
  const { t } = useTranslation();
  const change = useWrite("changePassword", [], { quiet: true });
  const form = useForm(
    schema,
    { currentPassword: "", password: "", again: "" },
    {
      currentPassword: t("users.currentPassword"),
      password: t("account.newPassword"),
      again: t("account.passwordAgain"),
    },
  );
  function submit() {
    const values = form.submit();
    if (!values) return;
    const { again, ...body } = values;
    if (again === body.password) change.mutate({ body }, { onSuccess: onChanged });
  }
  return (
    <Box maxW={{ md: "360px" }}>
      <Form onSubmit={submit}>
        <TextField {...form.field("currentPassword")} size="sm" type="password" autoComplete="current-password" />
        <NewPasswordFields form={form} />
        <Failure error={change.error} />
        <Button type="submit" alignSelf="start" loading={change.isPending}>
          {t("users.changePassword")}
        </Button>
      </Form>
    </Box>
  );
}

export function Security() {
  const { t } = useTranslation();
  const sessions = useList("listSessions", { query: {} });
  const methods = useReply("getSignOnMethods", {});
  const onSettled = useFresh("listSessions");
  const end = useWrite("endSession", []);
  const endOthers = useWrite("endOtherSessions", []);
  // As the form's key, it empties the form.
  const [changes, setChanges] = useState(0);

  function onChanged() {
    setChanges(changes + 1);
    showToast({ type: "success", title: t("users.passwordChanged") });
    onSettled();
  }
  const endAll = sessions.data?.some(({ current }) => !current) && (
    <QuietButton loading={endOthers.isPending} onClick={() => endOthers.mutate({}, { onSettled })}>
      {t("users.endOthers")}
    </QuietButton>
  );
  return (
    <>
      <Loaded query={methods}>
        {({ hasPassword, identities }) => (
          <>
            <Card title={t("account.password")} text={t(hasPassword ? "users.passwordHelp" : "errors.CP00302110")}>
              {hasPassword && <PasswordForm key={changes} onChanged={onChanged} />}
            </Card>
            <Identities identities={identities} hasPassword={hasPassword} />
          </>
        )}
      </Loaded>
      <Card title={t("users.sessions")} text={t("users.sessionsHelp")} action={endAll}>
        <Loaded query={sessions}>
          {(list) => (
            <ul>
              {list.map(({ id, current, userAgent, ipAddress, createdAt, lastUsedAt }) => (
                <Row
                  key={id}
                  title={userAgent ? deviceOf(userAgent) : t("users.unknownDevice")}
                  badges={current && <Badge>{t("users.thisDevice")}</Badge>}
                  details={[
                    ...(ipAddress ? [ipAddress] : []),
                    t("users.signedInAt", { time: formatDate(createdAt) }),
                    t("users.lastUsed", { time: formatDate(lastUsedAt) }),
                  ]}
                >
                  {!current && (
                    <QuietButton onClick={() => end.mutate({ params: { id } }, { onSettled })}>
                      {t("users.end")}
                    </QuietButton>
                  )}
                </Row>
              ))}
            </ul>
          )}
        </Loaded>
      </Card>
    </>
  );
}

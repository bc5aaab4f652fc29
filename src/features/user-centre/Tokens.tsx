import { Badge, Button } from "@chakra-ui/react";
import { KeyRound } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { z } from "zod";
import { name } from "#core/contract/schemas/common.ts";
import type { ApiToken } from "#core/contract/schemas/users.ts";
import { formatDate } from "#src/i18n/format.ts";
import { useList, useWrite } from "#src/state/server-data.ts";
import { Card } from "#src/ui/Card.tsx";
import { SelectField, TextField } from "#src/ui/fields.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { Empty, Loaded } from "#src/ui/states.tsx";
import { useForm } from "#src/ui/use-form.ts";
import { FormModal } from "#src/ui/FormModal.tsx";
import { Row, SecretDialog } from "./parts.tsx";
import { useFresh } from "./use-fresh.ts";

const schema = z.object({ name });
const LIFETIMES = [7, 30, 90, 365];

function NewToken({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  const create = useWrite("createApiToken", [], { quiet: true });
  const form = useForm(schema, { name: "" }, { name: t("common.name") });
  const [days, setDays] = useState("90");
  if (create.data) {
    return (
      <SecretDialog
        title={t("users.yourToken")}
        text={t("users.yourTokenHelp")}
        secret={create.data.token}
        onClose={onClose}
      />
    );
  }

  function submit() {
    const values = form.submit();
    if (values) create.mutate({ body: { ...values, expiresInDays: days ? Number(days) : null } });
  }
  const lifetimes = LIFETIMES.map((count) => [String(count), t("users.inDays", { count })] as const);
  return (
    <FormModal
      title={t("users.newToken")}
      submitLabel={t("users.create")}
      write={create}
      onSubmit={submit}
      onClose={onClose}
    >
      <TextField {...form.field("name")} help={t("users.tokenNameHelp")} autoComplete="off" autoFocus />
      <SelectField
        label={t("users.expires")}
        value={days}
        options={[...lifetimes, ["", t("users.never")]]}
        onChange={setDays}
      />
    </FormModal>
  );
}

function TokenRow({ token, now, onRevoke }: { token: ApiToken; now: number; onRevoke: () => void }) {
  const { t } = useTranslation();
  const { createdAt, expiresAt, lastUsedAt } = token;
  return (
    <Row
      title={token.name}
      badges={expiresAt && Date.parse(expiresAt) <= now && <Badge colorPalette="red">{t("users.expired")}</Badge>}
      details={[
        t("users.createdAt", { time: formatDate(createdAt) }),
        expiresAt ? t("users.validUntil", { time: formatDate(expiresAt) }) : t("users.noExpiry"),
        lastUsedAt ? t("users.lastUsed", { time: formatDate(lastUsedAt) }) : t("users.neverUsed"),
      ]}
    >
      <QuietButton onClick={onRevoke}>{t("users.revoke")}</QuietButton>
    </Row>
  );
}

export function Tokens() {
  const { t } = useTranslation();
  const tokens = useList("listApiTokens", { query: {} });
  const onSettled = useFresh("listApiTokens");
  const revoke = useWrite("revokeApiToken", []);
  const [creating, setCreating] = useState(false);
  function close() {
    setCreating(false);
    onSettled();
  }
  return (
    <Card
      title={t("users.sections.tokens")}
      text={t("users.tokensHelp")}
      action={<Button onClick={() => setCreating(true)}>{t("users.newToken")}</Button>}
    >
      <Loaded query={tokens}>
        {(list) =>
          list.length === 0 ? (
            <Empty icon={KeyRound} title={t("users.noTokens")} text={t("users.noTokensHelp")} />
          ) : (
            <ul>
              {list.map((token) => (
                <TokenRow
                  key={token.id}
                  token={token}
                  now={tokens.dataUpdatedAt}
                  onRevoke={() => revoke.mutate({ params: { id: token.id } }, { onSettled })}
                />
              ))}
            </ul>
          )
        }
      </Loaded>
      {creating && <NewToken onClose={close} />}
    </Card>
  );
}

import { useState } from "react";
import { useTranslation } from "react-i18next";
import { z } from "zod";
import type { OutsideIdentity } from "#core/contract/schemas/brands.ts";
import { offeredPassword } from "#core/contract/schemas/users.ts";
import { sessionStore } from "#src/api/storage.ts";
import { formatDate } from "#src/i18n/format.ts";
import { useBrand } from "#src/state/brand.ts";
import { useReply, useWrite } from "#src/state/server-data.ts";
import { Card } from "#src/ui/Card.tsx";
import { TextField } from "#src/ui/fields.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { useForm } from "#src/ui/use-form.ts";
import { FormModal } from "#src/ui/FormModal.tsx";
import { Row } from "./parts.tsx";
import { useFresh } from "./use-fresh.ts";

const schema = z.object({ currentPassword: offeredPassword.min(1) });

function ConnectDialog({ provider, onClose }: { provider: string; onClose: () => void }) {
  const { t } = useTranslation();
  const brand = useBrand().code;
  const connect = useWrite("connectIdentity", [], { quiet: true });
  const form = useForm(schema, { currentPassword: "" }, { currentPassword: t("users.currentPassword") });
  function submit() {
    const values = form.submit();
    if (!values) return;
    const redirect = location.pathname + location.search;
    sessionStore.providerVisit.set({ at: Date.now(), redirect, connecting: true });
    connect.mutate({ body: { ...values, brand, redirect } }, { onSuccess: (reply) => location.assign(reply.location) });
  }
  return (
    <FormModal
      title={t("account.provider.connect", { provider })}
      submitLabel={t("account.provider.goOn")}
      write={connect}
      onSubmit={submit}
      onClose={onClose}
    >
      <TextField
        {...form.field("currentPassword")}
        help={t("account.provider.connectHelp", { provider })}
        size="sm"
        type="password"
        autoComplete="current-password"
        autoFocus
      />
    </FormModal>
  );
}

/** The identities at providers that open this account. Without a password, the one that there is must stay. */
export function Identities({ identities, hasPassword }: { identities: OutsideIdentity[]; hasPassword: boolean }) {
  const { t } = useTranslation();
  const provider = useReply("getSignOnProvider", { query: { brand: useBrand().code } }).data?.name;
  const disconnect = useWrite("disconnectIdentity", []);
  const onSettled = useFresh("getSignOnMethods");
  const [isConnecting, setConnecting] = useState(false);
  if (!provider && identities.length === 0) return null;

  const connect = provider && hasPassword && !identities.some(({ providerName }) => providerName === provider) && (
    <QuietButton onClick={() => setConnecting(true)}>{t("account.provider.connect", { provider })}</QuietButton>
  );
  return (
    <Card title={t("account.provider.title")} text={t("account.provider.help")} action={connect}>
      {identities.length > 0 && (
        <ul>
          {identities.map(({ id, providerName, email, createdAt }) => (
            <Row
              key={id}
              title={providerName}
              details={[...(email ? [email] : []), t("account.provider.since", { time: formatDate(createdAt) })]}
            >
              {hasPassword && (
                <QuietButton
                  loading={disconnect.isPending}
                  onClick={() => disconnect.mutate({ params: { id } }, { onSettled })}
                >
                  {t("account.provider.disconnect")}
                </QuietButton>
              )}
            </Row>
          ))}
        </ul>
      )}
      {isConnecting && provider && <ConnectDialog provider={provider} onClose={() => setConnecting(false)} />}
    </Card>
  );
}

import { Badge } from "@chakra-ui/react";
import { HardDrive, Link, Shield, ShieldOff, UserCheck, UserX } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Account } from "#core/contract/schemas/users.ts";
import { usageText } from "#src/i18n/usage-text.ts";
import { useAuth, userChanged } from "#src/state/auth.ts";
import { useWrite } from "#src/state/server-data.ts";
import { type Action, ActionMenu } from "#src/ui/ActionMenu.tsx";
import { LinkDialog } from "./account-dialogs.tsx";
import { Row } from "./parts.tsx";
import { QuotaDialog } from "./QuotaDialog.tsx";

export function AccountRow({ account, onChanged }: { account: Account; onChanged: () => void }) {
  const { t } = useTranslation();
  const { id, name, email, administrator, disabled, usedBytes } = account;
  const { allowedBytes, planName } = account;
  const isOwn = useAuth().user?.id === id;
  const update = useWrite("updateAccount", []);
  const link = useWrite("createResetLink", []);
  const [settingQuota, setSettingQuota] = useState(false);

  const change = (body: Partial<Pick<Account, "administrator" | "disabled">>) =>
    update.mutate(
      { params: { id }, body },
      // Whoever has just stepped down may no longer fetch the list.
      { onSuccess: (changed) => (isOwn ? userChanged(changed) : onChanged()) },
    );
  function closeQuota() {
    setSettingQuota(false);
    onChanged();
  }
  const actions: Action[] = [
    {
      label: t("users.resetLink"),
      icon: Link,
      run: () => link.mutate({ params: { id } }),
      disabledReason: disabled ? t("users.enableFirst") : null,
    },
    { label: t("users.setQuota"), icon: HardDrive, run: () => setSettingQuota(true) },
    {
      label: administrator ? t("users.unmakeAdministrator") : t("users.makeAdministrator"),
      icon: administrator ? ShieldOff : Shield,
      run: () => change({ administrator: !administrator }),
    },
    {
      label: disabled ? t("users.enable") : t("users.disable"),
      icon: disabled ? UserCheck : UserX,
      run: () => change({ disabled: !disabled }),
      disabledReason: isOwn ? t("users.ownAccount") : null,
    },
  ];
  return (
    <Row
      title={name}
      badges={
        <>
          {administrator && <Badge>{t("users.administrator")}</Badge>}
          {planName && <Badge colorPalette="accent">{planName}</Badge>}
          {disabled && <Badge colorPalette="red">{t("users.disabled")}</Badge>}
        </>
      }
      details={[email, usageText(t, usedBytes, allowedBytes)]}
    >
      <ActionMenu label={t("common.actionsFor", { name })} actions={actions} />
      {link.data && <LinkDialog account={account} link={link.data} onClose={link.reset} />}
      {settingQuota && (
        <QuotaDialog endpoint="updateAccount" holder={account} help={t("users.quotaHelp")} onClose={closeQuota} />
      )}
    </Row>
  );
}

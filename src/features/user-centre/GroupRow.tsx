import { Badge, Text } from "@chakra-ui/react";
import { Crown, HardDrive } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { ManagedGroup, Member } from "#core/contract/schemas/groups.ts";
import { usageText } from "#src/i18n/usage-text.ts";
import { useWrite } from "#src/state/server-data.ts";
import { type Action, ActionMenu } from "#src/ui/ActionMenu.tsx";
import { SelectField } from "#src/ui/fields.tsx";
import { FormModal } from "#src/ui/FormModal.tsx";
import { Row } from "./parts.tsx";
import { QuotaDialog } from "./QuotaDialog.tsx";

function HandOverDialog({ group, heirs, onClose }: { group: ManagedGroup; heirs: Member[]; onClose: () => void }) {
  const { t } = useTranslation();
  const handOver = useWrite("handOverManagedGroup", ["group"], { quiet: true });
  const [userId, setUserId] = useState((heirs.find(({ role }) => role === "admin") ?? heirs[0])?.userId ?? "");
  const labelOf = ({ name, email, role }: Member) => `${name} (${email}) · ${t(`groups.role.${role}`)}`;
  return (
    <FormModal
      title={t("groups.handOver.title")}
      submitLabel={t("groups.handOver.confirm")}
      write={handOver}
      onSubmit={() => handOver.mutate({ params: { id: group.id }, body: { userId } }, { onSuccess: onClose })}
      onClose={onClose}
    >
      <Text>{t("users.handOverHelp", { group: group.name })}</Text>
      <SelectField
        label={t("users.newOwner")}
        value={userId}
        options={heirs.map((heir) => [heir.userId, labelOf(heir)] as const)}
        onChange={setUserId}
      />
    </FormModal>
  );
}

export function GroupRow({ group, onChanged }: { group: ManagedGroup; onChanged: () => void }) {
  const { t } = useTranslation();
  const { name, members, usedBytes, allowedBytes, planName, purgeAt } = group;
  const [asking, setAsking] = useState<"quota" | "handOver" | null>(null);
  function close() {
    setAsking(null);
    onChanged();
  }
  const owner = members.find(({ role }) => role === "owner")!;
  const heirs = members.filter(({ disabled }) => !disabled);
  const noHeir = heirs.length === 0 ? t("users.noHeir") : null;
  const actions: Action[] = [
    { label: t("users.setQuota"), icon: HardDrive, run: () => setAsking("quota") },
    {
      label: t("groups.handOver.title"),
      icon: Crown,
      run: () => setAsking("handOver"),
      disabledReason: owner.disabled ? noHeir : t("users.ownerNotDisabled"),
    },
  ];
  return (
    <Row
      title={name}
      badges={
        <>
          {planName && <Badge colorPalette="accent">{planName}</Badge>}
          {owner.disabled && <Badge colorPalette="red">{t("users.ownerDisabled")}</Badge>}
          {purgeAt && <Badge>{t("users.groupDeleted")}</Badge>}
        </>
      }
      details={[
        t("users.ownedBy", { name: owner.name, email: owner.email }),
        t("groups.memberCount", { count: members.length }),
        usageText(t, usedBytes, allowedBytes),
      ]}
    >
      <ActionMenu label={t("common.actionsFor", { name })} actions={actions} />
      {asking === "quota" && (
        <QuotaDialog endpoint="updateManagedGroup" holder={group} help={t("users.groupQuotaHelp")} onClose={close} />
      )}
      {asking === "handOver" && <HandOverDialog group={group} heirs={heirs} onClose={close} />}
    </Row>
  );
}

import { useState } from "react";
import { useTranslation } from "react-i18next";
import { type GrantedRole, grantedRole, type Invitation } from "#core/contract/schemas/groups.ts";
import { useWrite } from "#src/state/server-data.ts";
import { SelectField } from "#src/ui/fields.tsx";
import { FormModal } from "#src/ui/FormModal.tsx";

const LIFETIMES_IN_DAYS = [1, 7, 30];

interface Props {
  groupId: string;
  onCreated: (invitation: Invitation) => void;
  onClose: () => void;
}

export function InviteDialog({ groupId, onCreated, onClose }: Props) {
  const { t } = useTranslation();
  const create = useWrite("createInvitation", ["group"], { quiet: true });
  const [role, setRole] = useState<GrantedRole>("editor");
  const [days, setDays] = useState("7");
  const body = { groupId, role, days: days ? Number(days) : null };
  return (
    <FormModal
      title={t("groups.invite")}
      submitLabel={t("groups.createInvitation")}
      write={create}
      onSubmit={() => create.mutate({ body }, { onSuccess: (invitation) => onCreated(invitation) })}
      onClose={onClose}
    >
      <SelectField
        label={t("groups.roleLabel")}
        help={t(`groups.roleHelp.${role}`)}
        value={role}
        options={grantedRole.options.map((each) => [each, t(`groups.role.${each}`)])}
        onChange={setRole}
      />
      <SelectField
        label={t("groups.validity")}
        value={days}
        options={[
          ...LIFETIMES_IN_DAYS.map((count) => [String(count), t("groups.days", { count })] as const),
          ["", t("groups.untilRevoked")],
        ]}
        onChange={setDays}
      />
    </FormModal>
  );
}

import { Box, Button, Flex } from "@chakra-ui/react";
import { Bell, BellOff, Pencil, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { z } from "zod";
import { CREW_LIMITS, DEVICE_KINDS } from "#core/contract/crew-limits.ts";
import type { Warning } from "#core/contract/schemas/crews.ts";
import { boundsOf } from "#core/survey/feature-table.ts";
import { call } from "#src/api/client.ts";
import { workspaceCamera } from "#src/map/camera.ts";
import { attempt, refresh, useReply, useWrite } from "#src/state/server-data.ts";
import { useLacking, useSpace } from "#src/state/space.ts";
import { ActionMenu } from "#src/ui/ActionMenu.tsx";
import { TextField } from "#src/ui/fields.tsx";
import { FormModal } from "#src/ui/FormModal.tsx";
import { ListRow } from "#src/ui/ListRow.tsx";
import { Message } from "#src/ui/notes.tsx";
import { Section } from "#src/ui/Panel.tsx";
import { Empty, Loaded } from "#src/ui/states.tsx";
import { showToast } from "#src/ui/toast.ts";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { useForm } from "#src/ui/use-form.ts";
import { typedNumber } from "./typed.ts";
import { useWarnings } from "./use-crew.ts";
import { WarningForm } from "./WarningForm.tsx";
import { conditionText } from "./wording.ts";

function WarningRow({ warning, onEdit }: { warning: Warning; onEdit: () => void }) {
  const { t } = useTranslation();
  const [disabledReason, update] = [useLacking("admin"), useWrite("updateWarning", ["warning"])];
  const { id, spaceId, name, condition, deviceKinds, enabled } = warning;
  const [fields, { fence }] = [{ name, condition, deviceKinds, enabled }, condition];
  function remove() {
    const restore = () =>
      attempt(call("createWarning", { body: { ...fields, spaceId } }), () => void refresh("warning"));
    attempt(call("deleteWarning", { params: { id } }), () => {
      showToast({
        type: "success",
        title: t("common.deleted", { name }),
        action: { label: t("common.undo"), onClick: restore },
      });
      void refresh("warning");
    });
  }
  const actions = [
    { label: t("crews.edit"), icon: Pencil, disabledReason, run: onEdit },
    {
      label: t(enabled ? "crews.warnings.turnOff" : "crews.warnings.turnOn"),
      icon: enabled ? BellOff : Bell,
      disabledReason,
      run: () => update.mutate({ params: { id }, body: { ...fields, enabled: !enabled } }),
    },
    { label: t("common.delete"), icon: Trash2, disabledReason, run: remove },
  ];
  const kinds =
    deviceKinds.length < DEVICE_KINDS.length &&
    deviceKinds.map((kind) => t(`crews.kind.${kind}`)).join(t("common.comma"));
  const showFence = () =>
    workspaceCamera.fit(boundsOf({ east: fence!.map(([east]) => east), north: fence!.map(([, north]) => north) })!);
  return (
    <ListRow
      icon={enabled ? <Bell size={16} /> : <BellOff size={16} />}
      title={name}
      detail={[!enabled && t("crews.warnings.off"), conditionText(t, condition), kinds].filter(Boolean).join(" · ")}
      onOpen={fence ? showFence : undefined}
    >
      <ActionMenu label={t("common.actionsFor", { name })} actions={actions} />
    </ListRow>
  );
}

function KeepDialog({ keepDays, onClose }: { keepDays: number; onClose: () => void }) {
  const { t } = useTranslation();
  const [{ id: spaceId }, write] = [useSpace(), useWrite("setCrewSettings", ["device"], { quiet: true })];
  const schema = z.object({ keepDays: typedNumber(z.number().int().min(1).max(CREW_LIMITS.keepDays)) });
  const form = useForm(schema, { keepDays: String(keepDays) }, { keepDays: t("crews.keep.days") });
  const isShorter = (schema.safeParse(form.values).data?.keepDays ?? Infinity) < keepDays;
  function submit() {
    const values = form.submit();
    if (values) write.mutate({ body: { spaceId, ...values } }, { onSuccess: onClose });
  }
  return (
    <FormModal
      title={t("crews.keep.title")}
      submitLabel={t("common.save")}
      grave={isShorter}
      write={write}
      onSubmit={submit}
      onClose={onClose}
    >
      <TextField {...form.field("keepDays")} inputMode="numeric" data-autofocus />
      {isShorter && (
        <Message tone="warning" boxed>
          {t("crews.keep.shorter")}
        </Message>
      )}
    </FormModal>
  );
}

function Keeping() {
  const { t } = useTranslation();
  const keepDays = useReply("getCrewSettings", { query: { spaceId: useSpace().id } }).data?.keepDays;
  const [[isOpen, setOpen], lacking] = [useState(false), useLacking("admin")];
  if (!keepDays) return null;
  return (
    <Section
      title={t("crews.keep.title")}
      borderTopWidth="1px"
      borderBottomWidth="0"
      gap="0"
      action={
        <ToolButton
          icon={Pencil}
          me="-1"
          label={t("crews.keep.change")}
          disabledReason={lacking}
          onClick={() => setOpen(true)}
        />
      }
    >
      {t("crews.keep.kept", { count: keepDays })}
      {isOpen && <KeepDialog keepDays={keepDays} onClose={() => setOpen(false)} />}
    </Section>
  );
}

export function WarningsTab() {
  const { t } = useTranslation();
  const [warnings, lacking] = [useWarnings(), useLacking("admin")];
  const [editing, edit] = useState<{ warning?: Warning } | null>(null);
  if (editing) return <WarningForm warning={editing.warning} onClose={() => edit(null)} />;
  return (
    <>
      <Flex px="4" py="2" borderBottomWidth="1px" borderColor="border.muted">
        {lacking ? (
          <Message tone="info">{t("crews.warnings.adminsSet")}</Message>
        ) : (
          <Button onClick={() => edit({})}>
            <Plus /> {t("crews.warnings.add")}
          </Button>
        )}
      </Flex>
      <Loaded query={warnings}>
        {(items) =>
          items.length === 0 ? (
            <Empty icon={Bell} title={t("crews.warnings.none")} text={t("crews.warnings.noneHelp")} />
          ) : (
            <Box as="ul" aria-label={t("crews.tab.warnings")} py="2">
              {items.map((warning) => (
                <WarningRow key={warning.id} warning={warning} onEdit={() => edit({ warning })} />
              ))}
            </Box>
          )
        }
      </Loaded>
      <Keeping />
    </>
  );
}

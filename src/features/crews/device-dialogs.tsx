import { Button, Code, Flex, Stack, Text } from "@chakra-ui/react";
import { Copy } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { z } from "zod";
import type { DeviceKind } from "#core/contract/crew-limits.ts";
import { pathOf, STREAM_PATHS } from "#core/contract/endpoint.ts";
import { name } from "#core/contract/schemas/common.ts";
import type { Device } from "#core/contract/schemas/crews.ts";
import { addressOf } from "#src/api/http.ts";
import { ROUTES } from "#src/api/routes.ts";
import { useWrite } from "#src/state/server-data.ts";
import { useSpace } from "#src/state/space.ts";
import { copyText } from "#src/ui/copy.ts";
import { SelectField, TextField } from "#src/ui/fields.tsx";
import { FormModal } from "#src/ui/FormModal.tsx";
import { isLoopback } from "#src/ui/loopback.ts";
import { Modal } from "#src/ui/Modal.tsx";
import { Message } from "#src/ui/notes.tsx";
import { Group } from "#src/ui/Panel.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { useForm } from "#src/ui/use-form.ts";
import { kindOptions } from "./wording.ts";

export type Issued = Device & { token: string };

interface Closable {
  onClose: () => void;
}

export function DeviceDialog({
  device,
  onIssued,
  onClose,
}: Closable & { device?: Device; onIssued: (issued: Issued) => void }) {
  const { t } = useTranslation();
  const { id: spaceId } = useSpace();
  const [create, update] = [
    useWrite("createDevice", ["device"], { quiet: true }),
    useWrite("updateDevice", ["device"], { quiet: true }),
  ];
  const form = useForm(z.object({ name }), { name: device?.name ?? "" }, { name: t("common.name") });
  const [kind, setKind] = useState<DeviceKind>(device?.kind ?? "rover");
  function submit() {
    const named = form.submit();
    if (!named) return;
    if (device) update.mutate({ params: { id: device.id }, body: { ...named, kind } }, { onSuccess: onClose });
    else create.mutate({ body: { spaceId, ...named, kind } }, { onSuccess: onIssued });
  }
  return (
    <FormModal
      title={t(device ? "crews.edit" : "crews.add")}
      submitLabel={t(device ? "common.save" : "crews.getToken")}
      write={device ? update : create}
      onSubmit={submit}
      onClose={onClose}
    >
      <TextField {...form.field("name")} data-autofocus autoComplete="off" />
      <SelectField label={t("crews.kindLabel")} value={kind} options={kindOptions(t)} onChange={setKind} />
    </FormModal>
  );
}

function Copyable({ label, text, help }: { label: string; text: string; help?: string }) {
  const { t } = useTranslation();
  return (
    <Group title={label} gap="1">
      <Flex align="start" gap="1">
        <Code
          flex="1"
          minW="0"
          px="2"
          py="1.5"
          fontSize="12px"
          colorPalette="gray"
          whiteSpace="pre-wrap"
          wordBreak="break-all"
          userSelect="all"
          dir="ltr"
        >
          {text}
        </Code>
        <ToolButton icon={Copy} label={t("crews.token.copy", { what: label })} onClick={() => copyText(text)} />
      </Flex>
      {help && (
        <Text textStyle="caption" color="fg.muted">
          {help}
        </Text>
      )}
    </Group>
  );
}

export function TokenDialog({ issued: { name: device, token }, onClose }: Closable & { issued: Issued }) {
  const { t } = useTranslation();
  const osmand = addressOf(STREAM_PATHS.osmand);
  const example = JSON.stringify({ latitude: 30.5, longitude: 114.3, height: 25.1, solution: "fixed" });
  const command = `curl ${addressOf(pathOf(ROUTES.savePositions))} -H 'Authorization: ${token}' --json '${example}'`;
  return (
    <Modal
      title={t("crews.token.title", { device })}
      width="560px"
      onClose={onClose}
      footer={<Button onClick={onClose}>{t("common.done")}</Button>}
    >
      <Stack gap="4">
        <Copyable label={t("crews.token.label")} text={token} help={t("crews.token.once")} />
        {isLoopback(osmand) && (
          <Message tone="warning" boxed>
            {t("crews.token.loopback")}
          </Message>
        )}
        <Copyable label="Traccar Client" text={osmand} help={t("crews.token.traccar")} />
        <Copyable
          label="OsmAnd"
          text={`${osmand}?id=${token}&lat={0}&lon={1}&timestamp={2}&altitude={4}`}
          help={t("crews.token.osmand")}
        />
        <Copyable label={t("crews.token.script")} text={command} />
      </Stack>
    </Modal>
  );
}

const WRITES = { renew: "renewDeviceToken", revoke: "revokeDeviceToken", delete: "deleteDevice" } as const;
export type Grave = keyof typeof WRITES;

/** None of the three can be undone. */
export function GraveDialog({
  what,
  device,
  onIssued,
  onClose,
}: Closable & { what: Grave; device: Device; onIssued: (issued: Issued) => void }) {
  const { t } = useTranslation();
  const write = useWrite(WRITES[what], ["device"], { quiet: true });
  const submit = () =>
    write.mutateAsync({ params: { id: device.id } }).then(
      (issued) => (issued ? onIssued(issued) : onClose()),
      () => {},
    );
  return (
    <FormModal
      grave
      title={device.name}
      submitLabel={t(`crews.${what}`)}
      write={write}
      onSubmit={() => void submit()}
      onClose={onClose}
    >
      {t(`crews.sure.${what}`)}
    </FormModal>
  );
}

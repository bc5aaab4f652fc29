import { Button, Flex, Heading, Stack, Text } from "@chakra-ui/react";
import { Check } from "lucide-react";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { isUnderWay, type WaitingEdit } from "#machines/outbox/waiting-edit.ts";
import { saveBlob } from "#src/api/download.ts";
import { outboxActor, useOutbox } from "#src/state/editing-actor.ts";
import { closeDialog } from "#src/state/panels.ts";
import { Modal } from "#src/ui/Modal.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { Empty } from "#src/ui/states.tsx";
import { toaster } from "#src/ui/toast.ts";
import { Clashes } from "./Clashes.tsx";
import { csvOfEdits } from "./edits-csv.ts";
import { tallyOf, tallyText } from "./tally-text.ts";

function Download({ edits }: { edits: WaitingEdit[] }) {
  const { t } = useTranslation();
  const fileName = `${t("editing.outbox.fileName", { name: edits[0]!.layer.name })}.csv`;
  return (
    <QuietButton onClick={() => saveBlob(new Blob([csvOfEdits(edits)]), fileName)}>
      {t("editing.outbox.download")}
    </QuietButton>
  );
}

function Summary({ title, edits }: { title: string; edits: WaitingEdit[] }) {
  const { t } = useTranslation();
  return (
    <Text>
      {title} ({tallyText(t, tallyOf(edits.flatMap(({ changes }) => changes)))})
    </Text>
  );
}

function Refused({ edits }: { edits: WaitingEdit[] }) {
  const { t } = useTranslation();
  const [asking, setAsking] = useState(false);
  const ids = edits.map(({ id }) => id);
  return (
    <Stack gap="2">
      <Summary title={t("editing.outbox.refused", { count: edits.length })} edits={edits} />
      {[...new Set(edits.map(({ refusal }) => refusal!.message))].map((message) => (
        <Text key={message} color="fg.error">
          {message}
        </Text>
      ))}
      {asking ? (
        <Flex gap="2" justify="end" align="center" wrap="wrap">
          <Text flex="1">{t("editing.outbox.discardAsk")}</Text>
          <QuietButton onClick={() => setAsking(false)}>{t("common.cancel")}</QuietButton>
          <Button colorPalette="red" onClick={() => outboxActor.send({ type: "discard", ids })}>
            {t("editing.outbox.discard")}
          </Button>
        </Flex>
      ) : (
        <Flex gap="2" justify="end" wrap="wrap">
          <QuietButton onClick={() => setAsking(true)}>{t("editing.outbox.discard")}</QuietButton>
          <Download edits={edits} />
          <Button onClick={() => outboxActor.send({ type: "retry", ids })}>{t("common.retry")}</Button>
        </Flex>
      )}
    </Stack>
  );
}

function OfLayer({ edits }: { edits: WaitingEdit[] }) {
  const { t } = useTranslation();
  const [refused, waiting] = [edits.filter(({ refusal }) => refusal), edits.filter(isUnderWay)];
  const { name } = edits.at(-1)!.layer;
  return (
    <Stack as="section" aria-label={name} gap="4">
      <Heading as="h3" fontSize="14px" lineHeight="20px" truncate>
        {name}
      </Heading>
      {edits.map((edit) => edit.clashes.length > 0 && <Clashes key={edit.id} edit={edit} />)}
      {refused.length > 0 && <Refused edits={refused} />}
      {waiting.length > 0 && (
        <Stack gap="2">
          <Summary title={t("status.waiting", { count: waiting.length })} edits={waiting} />
          <Text color="fg.muted">{t("editing.outbox.waitingHelp")}</Text>
          <Flex gap="2" justify="end" wrap="wrap">
            <Download edits={waiting} />
            <QuietButton onClick={() => outboxActor.send({ type: "online" })}>
              {t("editing.outbox.sendNow")}
            </QuietButton>
          </Flex>
        </Stack>
      )}
    </Stack>
  );
}

/** Every edit of this user that the server does not have, in any project. */
export function OutboxDialog() {
  const { t } = useTranslation();
  const edits = useOutbox();
  // The toast that leads here has done its work.
  useEffect(() => toaster.dismiss(), []);
  const layerIds = [...new Set(edits.map(({ layer }) => layer.id))];
  return (
    <Modal title={t("editing.outbox.title")} width="620px" onClose={closeDialog}>
      <Stack gap="6">
        {layerIds.map((id) => (
          <OfLayer key={id} edits={edits.filter(({ layer }) => layer.id === id)} />
        ))}
        {edits.length === 0 && (
          <Empty icon={Check} title={t("editing.outbox.empty")}>
            <Button onClick={closeDialog}>{t("common.done")}</Button>
          </Empty>
        )}
      </Stack>
    </Modal>
  );
}

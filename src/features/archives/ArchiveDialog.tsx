import { Box, Button, Stack } from "@chakra-ui/react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { ArchiveRun } from "#core/contract/schemas/archives.ts";
import type { ArchiveRequest } from "#machines/archive/archive-machine.ts";
import { closeDialog } from "#src/state/panels.ts";
import { useSpaces } from "#src/state/space.ts";
import { GetSpaceButton } from "#src/ui/GetSpaceButton.tsx";
import { Modal } from "#src/ui/Modal.tsx";
import { Message, Notes } from "#src/ui/notes.tsx";
import { ProgressBar } from "#src/ui/ProgressBar.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { useArchive } from "./use-archive.ts";

interface Props {
  title: string;
  startLabel: string;
  request: ArchiveRequest;
  /** What came of it, and the one thing to do next. */
  outcome: (run: ArchiveRun) => { message: string; label: ReactNode; act: () => void };
  children: ReactNode;
}

/** What a backup and a restore share: start, progress, cancel, and the reason for a refusal. */
export function ArchiveDialog({ title, startLabel, request, outcome, children }: Props) {
  const { t } = useTranslation();
  const [state, send] = useArchive();
  const { request: tried, run, failure } = state.context;
  const result = state.matches("done") ? outcome(run!) : null;
  const busy = state.matches("starting") || state.matches("working");

  // A backup is kept in the user's personal space.
  const personalId = useSpaces()[0]!.id;
  const triedId = tried && "spaceId" in tried ? tried.spaceId : personalId;
  const start = () => send({ type: "start", request });
  const cancel = () => send({ type: "cancel" });
  // Left to run unwatched, a backup could fail while its user believes in it.
  function close() {
    cancel();
    closeDialog();
  }
  const submit = result?.act ?? start;

  const footer = (
    <>
      <Box flex="1" me="2">
        {busy && <ProgressBar label={title} fraction={run?.job.progress || null} />}
      </Box>
      <QuietButton disabled={state.matches("starting")} onClick={busy ? cancel : close}>
        {result ? t("common.done") : t("common.cancel")}
      </QuietButton>
      <Button type="submit" loading={busy} data-autofocus>
        {result?.label ?? startLabel}
      </Button>
    </>
  );
  return (
    <Modal title={title} width="520px" onClose={close} onSubmit={submit} footer={footer}>
      <Stack gap="3" overflowWrap="anywhere">
        {result ? (
          <Message tone="success" boxed>
            {result.message}
          </Message>
        ) : (
          <Stack gap="3" inert={busy}>
            {children}
          </Stack>
        )}
        {failure && (
          <Message tone="error" boxed>
            {failure.message}
          </Message>
        )}
        {run?.failure && <Notes notes={[run.failure]} boxed />}
        {run?.failure?.code.endsWith("OverQuota") && <GetSpaceButton spaceId={triedId} />}
        {run?.job.status === "cancelled" && (
          <Message tone="info" boxed>
            {t("archives.cancelled")}
          </Message>
        )}
      </Stack>
    </Modal>
  );
}

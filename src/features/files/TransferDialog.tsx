import { Box, Button, Stack } from "@chakra-ui/react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Entry } from "#core/contract/schemas/folders.ts";
import { useSpace, useSpaces } from "#src/state/space.ts";
import { Failure } from "#src/ui/Failure.tsx";
import { SelectField } from "#src/ui/fields.tsx";
import { Modal } from "#src/ui/Modal.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { closeFileDialog } from "./file-dialogs.ts";
import { FolderTree } from "./FolderTree.tsx";
import { isClash, originOf, transfer, type Transfer } from "./moving.ts";

/** A move stays within the space. A copy may go to any where the user can write. */
export function TransferDialog({ how, entries }: { how: Transfer["how"]; entries: Entry[] }) {
  const { t } = useTranslation();
  const here = useSpace();
  const writable = useSpaces().filter(({ role }) => role !== "viewer");
  const [target, setTarget] = useState<{ spaceId: string; folderId?: string }>(
    here.role === "viewer" ? { spaceId: writable[0]!.id } : { spaceId: here.id, folderId: entries[0]!.parentId },
  );
  const send = useMutation({ mutationFn: transfer, onSuccess: closeFileDialog });
  const moving = how === "moveEntries";
  const { spaceId, folderId } = target;
  const run = (onClash?: "keepBoth") =>
    folderId &&
    send.mutate({
      how,
      ids: entries.map(({ id }) => id),
      folderId,
      onClash,
      from: moving ? originOf(entries) : undefined,
    });
  function pick(next: typeof target) {
    send.reset();
    setTarget(next);
  }

  const footer = (
    <>
      <QuietButton onClick={closeFileDialog}>{t("common.cancel")}</QuietButton>
      <Button
        disabled={!folderId}
        loading={send.isPending}
        onClick={() => run(isClash(send.error) ? "keepBoth" : undefined)}
      >
        {isClash(send.error) ? t("files.keepBoth") : moving ? t("files.moveHere") : t("files.copyHere")}
      </Button>
    </>
  );
  const what = entries.length === 1 ? entries[0]!.name : t("files.itemCount", { count: entries.length });
  return (
    <Modal
      title={moving ? t("files.moveTitle", { what }) : t("files.copyTitle", { what })}
      onClose={closeFileDialog}
      footer={footer}
    >
      <Stack gap="3">
        {!moving && (writable.length > 1 || here.role === "viewer") && (
          <SelectField
            label={t("files.space")}
            value={spaceId}
            options={writable.map(({ id, kind, name }) => [id, kind === "personal" ? t("files.personalSpace") : name])}
            onChange={(id) => pick({ spaceId: id })}
          />
        )}
        <Box h="min(360px, 50dvh)" overflowY="auto" borderWidth="1px" rounded="md">
          <FolderTree spaceId={spaceId} currentId={folderId} onPick={({ id }) => pick({ spaceId, folderId: id })} />
        </Box>
        <Failure error={send.error} />
      </Stack>
    </Modal>
  );
}

import { Button, Flex, Stack } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import { ERRORS } from "#core/contract/errors.ts";
import { ROAD_ENDING } from "#core/survey/road/file-name.ts";
import { roadText } from "#core/survey/road/road-file.ts";
import { clashesOf } from "#machines/road/road-draft.ts";
import { saveBlob } from "#src/api/download.ts";
import { useRoadEditors } from "#src/state/road-editors.ts";
import { GetSpaceButton } from "#src/ui/GetSpaceButton.tsx";
import { Message } from "#src/ui/notes.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";

/** Why a road's changes are not on the server, and what the user can do about it. */
export function SaveTrouble({ id, spaceId }: { id: string; spaceId: string | undefined }) {
  const { t } = useTranslation();
  const { editor, state } = useRoadEditors((all) => all[id]) ?? {};
  if (!editor || (state !== "clash" && state !== "refused" && state !== "waiting")) return null;
  const { context } = editor.getSnapshot();
  const send = (type: "keepMine" | "takeTheirs" | "saveNow" | "discard") => () => editor.send({ type });
  const download = () =>
    saveBlob(new Blob([roadText(editor.getSnapshot().context.road)]), t("roads.unsaved") + ROAD_ENDING);
  const parts = context.theirs ? clashesOf(context, context.theirs).map((part) => t(`roads.part.${part}`)) : [];
  return (
    <Stack gap="2" px="4" py="3" borderBottomWidth="1px">
      <Message tone={state === "waiting" ? "warning" : "error"} boxed>
        {state === "clash"
          ? t("roads.clash", { parts: parts.join(t("common.comma")) })
          : state === "waiting"
            ? t("roads.waiting")
            : t("roads.refused", { reason: context.failure!.message })}
      </Message>
      <Flex gap="2" wrap="wrap">
        {state === "clash" && <Button onClick={send("keepMine")}>{t("roads.keepMine")}</Button>}
        {state === "clash" && <QuietButton onClick={send("takeTheirs")}>{t("roads.takeTheirs")}</QuietButton>}
        {state === "refused" && <Button onClick={send("saveNow")}>{t("common.retry")}</Button>}
        {state === "refused" && context.failure!.code === ERRORS.quotaExceeded.code && (
          <GetSpaceButton spaceId={spaceId} />
        )}
        {state !== "clash" && <QuietButton onClick={download}>{t("roads.downloadMine")}</QuietButton>}
        {state === "refused" && <QuietButton onClick={send("discard")}>{t("roads.discard")}</QuietButton>}
      </Flex>
    </Stack>
  );
}

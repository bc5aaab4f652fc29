import { chakra, Flex } from "@chakra-ui/react";
import { useIsMutating } from "@tanstack/react-query";
import { useSelector } from "@xstate/react";
import { Check, CloudOff, RefreshCw, TriangleAlert } from "lucide-react";
import { useTranslation } from "react-i18next";
import { isUnderWay, needsUser } from "#machines/outbox/waiting-edit.ts";
import { outboxActor, useOutbox } from "#src/state/editing-actor.ts";
import { openDialog } from "#src/state/panels.ts";
import { useRoadEditors } from "#src/state/road-editors.ts";
import { openRoad } from "#src/state/roads.ts";
import { useConnection } from "#src/state/server-data.ts";
import { useUploads } from "#src/state/uploads.ts";

const showOutbox = () => openDialog({ kind: "outbox" });

function useSavedState() {
  const { t } = useTranslation();
  const connected = useConnection((connection) => connection.connected);
  const writing = useIsMutating() > 0;
  const uploading = useUploads().items.some(({ phase }) => phase !== "done");
  const edits = useOutbox();
  const stalled = useSelector(outboxActor, ({ context }) => context.misses > 0);
  const [undecided, waiting] = [edits.filter(needsUser).length, edits.filter(isUnderWay).length];
  const roads = Object.entries(useRoadEditors()).filter(([, { state }]) => state !== "saved");
  const stuck = roads.find(([, { state }]) => state === "clash" || state === "refused" || state === "waiting");
  if (stuck)
    return { Icon: TriangleAlert, color: "fg.warning", text: t("roads.unsaved"), open: () => openRoad(stuck[0]) };

  if (undecided > 0)
    return {
      Icon: TriangleAlert,
      color: "fg.error",
      text: t("status.undecided", { count: undecided }),
      open: showOutbox,
    };
  if (waiting > 0 && (stalled || !connected)) {
    return { Icon: CloudOff, color: "fg.warning", text: t("status.waiting", { count: waiting }), open: showOutbox };
  }
  if (!connected) return { Icon: CloudOff, color: "fg.warning", text: t("status.offline") };
  if (writing || waiting + roads.length > 0) return { Icon: RefreshCw, text: t("status.saving") };
  return uploading ? { Icon: RefreshCw, text: t("status.uploading") } : { Icon: Check, text: t("status.saved") };
}

export function Saved() {
  const { Icon, color, text, open } = useSavedState();
  return (
    <Flex role="status" align="center" gap="1" flexShrink="0" ps="3" borderStartWidth="1px" color={color}>
      <Icon size={13} />{" "}
      {open ? (
        <chakra.button
          type="button"
          h="27px"
          cursor="pointer"
          textDecoration="underline"
          focusVisibleRing="inside"
          onClick={open}
        >
          {text}
        </chakra.button>
      ) : (
        text
      )}
    </Flex>
  );
}

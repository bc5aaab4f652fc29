import { useTranslation } from "react-i18next";
import { ERRORS } from "#core/contract/errors.ts";
import type { UploadSnapshot } from "#machines/upload/upload-item.ts";
import { call } from "#src/api/client.ts";
import { attempt } from "#src/state/server-data.ts";
import { openMembership } from "#src/state/space.ts";
import { uploadsActor } from "#src/state/uploads-actor.ts";
import { QuietButton } from "#src/ui/QuietButton.tsx";

/** For an upload that a limit has refused: the page that shows the limits, and sells more. */
export function WayOut({ fid }: { fid: string }) {
  const { t } = useTranslation();
  const upload = uploadsActor.getSnapshot().children[fid]?.getSnapshot() as UploadSnapshot | undefined;
  const code = upload?.context.failure?.code;
  if (code !== ERRORS.quotaExceeded.code && code !== ERRORS.outsideUploadWindow.code) return null;
  // The tray outlasts a change of space, and a plan belongs to one.
  const params = { id: upload!.context.upload.folderId };
  const open = () => attempt(call("getFolder", { params }), ({ spaceId }) => openMembership(spaceId));
  return (
    <QuietButton alignSelf="start" onClick={open}>
      {t(code === ERRORS.quotaExceeded.code ? "orders.getSpace" : "orders.seeLimits")}
    </QuietButton>
  );
}

import { useTranslation } from "react-i18next";
import { ERRORS } from "#core/contract/errors.ts";
import type { UploadSnapshot } from "#machines/upload/upload-item.ts";
import { openMembership } from "#src/state/space.ts";
import { uploadsActor } from "#src/state/uploads-actor.ts";
import { QuietButton } from "#src/ui/QuietButton.tsx";

/** For an upload that a limit has refused: the page that shows the limits, and sells more. */
export function WayOut({ fid }: { fid: string }) {
  const { t } = useTranslation();
  const upload = uploadsActor.getSnapshot().children[fid]?.getSnapshot() as UploadSnapshot | undefined;
  const code = upload?.context.failure?.code;
  if (code !== ERRORS.quotaExceeded.code && code !== ERRORS.outsideUploadWindow.code) return null;
  return (
    <QuietButton alignSelf="start" onClick={() => openMembership()}>
      {t(code === ERRORS.quotaExceeded.code ? "orders.getSpace" : "orders.seeLimits")}
    </QuietButton>
  );
}

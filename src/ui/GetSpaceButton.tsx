import { useTranslation } from "react-i18next";
import { closeDialog } from "#src/state/panels.ts";
import { openMembership } from "#src/state/space.ts";
import { QuietButton } from "./QuietButton.tsx";

/** Beside a refusal for want of room: the plans of the space that was full. */
export function GetSpaceButton({ spaceId }: { spaceId: string | undefined }) {
  const { t } = useTranslation();
  function open() {
    closeDialog();
    openMembership(spaceId);
  }
  return (
    <QuietButton alignSelf="start" onClick={open}>
      {t("orders.getSpace")}
    </QuietButton>
  );
}

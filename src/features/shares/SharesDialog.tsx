import { Link2 } from "lucide-react";
import { useTranslation } from "react-i18next";
import { closeDialog } from "#src/state/panels.ts";
import { useList } from "#src/state/server-data.ts";
import { useLacking, useSpace } from "#src/state/space.ts";
import { Modal } from "#src/ui/Modal.tsx";
import { Empty, Loaded } from "#src/ui/states.tsx";
import { ShareList } from "./ShareList.tsx";

export default function SharesDialog() {
  const { t } = useTranslation();
  const lacking = useLacking("editor");
  const spaceId = useSpace().id;
  const links = useList("listShares", lacking ? null : { query: { spaceId } });
  return (
    <Modal title={t("shares.all")} width="560px" onClose={closeDialog}>
      {lacking ? (
        <Empty icon={Link2} title={t("shares.editorsOnly")} />
      ) : (
        <Loaded query={links}>
          {(shares) =>
            shares.length > 0 ? (
              <ShareList shares={shares} named />
            ) : (
              <Empty icon={Link2} title={t("shares.none")} text={t("shares.noneHelp")} />
            )
          }
        </Loaded>
      )}
    </Modal>
  );
}

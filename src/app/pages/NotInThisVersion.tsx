import { useTranslation } from "react-i18next";
import { PlainPage } from "#src/ui/PlainPage.tsx";
import { ToWorkspace } from "./ToWorkspace.tsx";

export default function NotInThisVersion() {
  const { t } = useTranslation();
  return (
    <PlainPage title={t("pages.notYet")} text={t("pages.notYetHelp")}>
      <ToWorkspace />
    </PlainPage>
  );
}

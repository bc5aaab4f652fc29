import { useTranslation } from "react-i18next";
import { PlainPage } from "#src/ui/PlainPage.tsx";
import { ToWorkspace } from "./ToWorkspace.tsx";

export default function NotFound() {
  const { t } = useTranslation();
  return (
    <PlainPage title={t("pages.notFound")} text={t("pages.notFoundHelp")}>
      <ToWorkspace />
    </PlainPage>
  );
}

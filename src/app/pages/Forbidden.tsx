import { useTranslation } from "react-i18next";
import { Link, useSearchParams } from "wouter";
import { PlainPage } from "#src/ui/PlainPage.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { ToWorkspace } from "./ToWorkspace.tsx";

/** A path on this server: `//host` and `/\host` would lead to another. */
const OWN_PATH = /^\/(?![/\\\s])/;

export default function Forbidden() {
  const { t } = useTranslation();
  const redirect = useSearchParams()[0].get("redirect") ?? "";
  return (
    <PlainPage title={t("pages.forbidden")} text={t("pages.forbiddenHelp")}>
      <ToWorkspace />
      {OWN_PATH.test(redirect) && (
        <QuietButton asChild size="sm">
          <Link href={redirect}>{t("pages.tryAgain")}</Link>
        </QuietButton>
      )}
    </PlainPage>
  );
}

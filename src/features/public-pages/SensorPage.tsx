import { Box, Button, Link as StyledLink } from "@chakra-ui/react";
import { ListChecks } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Link, useSearchParams } from "wouter";
import { requireSignIn, retryAuth, useAuth } from "#src/state/auth.ts";
import { useLanguage } from "#src/state/language.ts";
import { LegalLinks } from "#src/ui/LegalLinks.tsx";
import { PlainPage } from "#src/ui/PlainPage.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { Failed, Loading } from "#src/ui/states.tsx";
import { PageRegion } from "./PageRegion.tsx";
import { SensorEntries } from "./SensorEntries.tsx";
import { SensorForm } from "./SensorForm.tsx";

function ForAdministrators() {
  const { t } = useTranslation();
  const { status, user, error } = useAuth();
  if (user?.administrator) return <SensorEntries />;
  if (status === "failed")
    return (
      <>
        <Failed message={error ?? ""} onRetry={retryAuth} />
        <Box w="56" mx="auto">
          <PageRegion />
        </Box>
      </>
    );
  if (!user && status !== "signedOut") return <Loading />;
  return (
    <PlainPage title={t("publicPages.entries.title")} text={t("publicPages.entries.administratorsOnly")}>
      {!user && (
        <Button size="sm" onClick={requireSignIn}>
          {t("account.signIn")}
        </Button>
      )}
      <QuietButton asChild size="sm">
        <Link href="/submitsensorinfo">{t("publicPages.entries.toForm")}</Link>
      </QuietButton>
    </PlainPage>
  );
}

export default function SensorPage() {
  const { t } = useTranslation();
  const { user } = useAuth();
  const { language } = useLanguage();
  const [query] = useSearchParams();
  if (query.get("section") === "requests") return <ForAdministrators />;
  return (
    <PlainPage title={t("publicPages.form.title")} text={t("publicPages.form.intro")}>
      <PageRegion />
      <SensorForm />
      <StyledLink href={`/notice/updatesim?language=${language}`} target="_blank" alignSelf="center">
        {t("publicPages.form.toNotice")}
      </StyledLink>
      {user?.administrator && (
        <QuietButton asChild size="sm" minH={{ base: "44px", sm: "0" }}>
          <Link href="/submitsensorinfo?section=requests">
            <ListChecks />
            {t("publicPages.entries.title")}
          </Link>
        </QuietButton>
      )}
      <LegalLinks />
    </PlainPage>
  );
}

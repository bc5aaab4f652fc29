import { Button } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";

export function ToWorkspace() {
  const { t } = useTranslation();
  return (
    <Button asChild size="sm">
      <Link href="/">{t("pages.toWorkspace")}</Link>
    </Button>
  );
}

import { Flex, Link } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import { useLanguage } from "#src/state/language.ts";

/** They open in another tab, so that a half-filled form stays as it is. */
export function LegalLinks() {
  const { t } = useTranslation();
  const { language } = useLanguage();
  return (
    <Flex justify="center" columnGap="4" wrap="wrap" textStyle="caption">
      {["privacy", "service"].map((page) => (
        <Link
          key={page}
          href={`/uav/${page}/${language}`}
          target="_blank"
          color="fg.muted"
          minH={{ base: "44px", sm: "0" }}
        >
          {t(`publicPages.titles.${page}`)}
        </Link>
      ))}
    </Flex>
  );
}

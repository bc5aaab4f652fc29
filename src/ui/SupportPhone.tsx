import { Link, Text } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import { useBrand } from "#src/state/brand.ts";

/** The number at the start of the text, so that an extension or opening hours after it are not dialled. */
export function callAddress(phone: string): string {
  return `tel:${(/\+?[\d(][\d ().-]*/.exec(phone)?.[0] ?? "").replace(/\([^)]*$/, "").replaceAll(/[^+\d]/g, "")}`;
}

export function SupportPhone() {
  const { t } = useTranslation();
  const { supportPhone } = useBrand();
  return (
    supportPhone && (
      <Text color="fg.muted" textAlign="center">
        {t("account.support")}{" "}
        <Link href={callAddress(supportPhone)} dir="ltr" minH={{ base: "44px", sm: "0" }}>
          {supportPhone}
        </Link>
      </Text>
    )
  );
}

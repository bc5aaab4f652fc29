import { Link, Text } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import { useBrand } from "#src/state/brand.ts";

/** The number at the start of the text, so that an extension or opening hours after it are not dialled. */
export function callAddress(phone: string): string {
  // "(0)" is dialled only from within the country, and other brackets only where the number goes on after them.
  const [number = ""] = /\+?(?:[\d .-]|\(\d+\))*\d/.exec(phone.replace("(0)", "")) ?? [];
  return `tel:${number.replaceAll(/[^+\d]/g, "")}`;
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

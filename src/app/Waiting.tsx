import { Center, Spinner } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";

/** Fades in late, so that a quick load shows nothing at all. */
export function Waiting() {
  const { t } = useTranslation();
  return (
    <Center role="status" aria-label={t("common.loading")} h="100dvh" animation="fade-in 200ms 400ms both">
      <Spinner color="fg.muted" />
    </Center>
  );
}

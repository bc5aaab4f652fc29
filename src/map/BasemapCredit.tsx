import { Stack, Text } from "@chakra-ui/react";
import type { TFunction } from "i18next";
import { useTranslation } from "react-i18next";
import { type TileTrouble, useChosenBasemap, useHealthOf } from "#src/state/basemaps.ts";

export const troubleText = (t: TFunction, { cause, detail = "" }: TileTrouble): string =>
  t(`basemaps.trouble.${cause}`, { detail }).trim();

/** In the corner of whatever holds it, for as long as a basemap is on show. */
export function BasemapCredit() {
  const { t } = useTranslation();
  const source = useChosenBasemap();
  const { trouble, loaded, missing } = useHealthOf(source?.id);
  if (!source) return null;
  const line = { px: "1.5", py: "0.5", bg: "bg.panel", overflowWrap: "anywhere" } as const;
  const warning = trouble ? troubleText(t, trouble) : missing && !loaded && t("basemaps.noTiles");
  return (
    <Stack position="absolute" bottom="0" insetEnd="0" maxW="min(100%, 560px)" gap="0" align="end" textStyle="caption">
      {warning && (
        <Text role="status" color="fg.warning" {...line}>
          {source.name}: {warning}
        </Text>
      )}
      <Text color="fg.muted" {...line}>
        {source.attribution}
      </Text>
    </Stack>
  );
}

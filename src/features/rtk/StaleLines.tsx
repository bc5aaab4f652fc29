import { Box } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { openDialog } from "#src/state/panels.ts";
import { useReadOnly } from "#src/state/project.ts";
import { useStaleLines } from "#src/state/stale-lines.ts";
import { Message } from "#src/ui/notes.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";

export function StaleLines({ layer }: { layer: Layer }) {
  const { t } = useTranslation();
  const readOnly = useReadOnly();
  return useStaleLines()
    .filter(({ points }) => points.id === layer.id)
    .map(({ lines, count }) => (
      <Box key={lines.id} px="4" pt="3">
        <Message tone="warning" boxed>
          <p>{t("rtk.staleLines", { name: lines.name, number: count })}</p>
          {!readOnly && (
            <QuietButton mt="1.5" onClick={() => openDialog({ kind: "codes" })}>
              {t("rtk.joinAgain")}
            </QuietButton>
          )}
        </Message>
      </Box>
    ));
}

import { Button } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { newDraft } from "#core/survey/steps/draft.ts";
import { beginCorrection } from "#src/features/rtk/steps/correcting.ts";
import { Message } from "#src/ui/notes.tsx";
import { Section } from "#src/ui/Panel.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";

export function Saved({ layer, system, onBack }: { layer: Layer; system: CoordinateSystem; onBack: () => void }) {
  const { t } = useTranslation();
  // The fit took the layer's heights as ellipsoidal, so the step must too.
  const apply = () => beginCorrection(layer, { ...newDraft("conversion"), system, ellipsoidal: true });
  return (
    <Section title={t("calibrate.title")} borderBottomWidth="0">
      <Message tone="success" boxed>
        {t("calibrate.saved", { name: system.name })}
      </Message>
      <Message tone="info">{t("calibrate.savedHelp")}</Message>
      <Button onClick={apply}>{t("calibrate.apply")}</Button>
      <QuietButton onClick={onBack}>{t("calibrate.back")}</QuietButton>
    </Section>
  );
}

import { Stack, Text } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import { hasHeightModel, knowsEllipsoid } from "#core/geodesy/refinements.ts";
import type { Area } from "#core/geodesy/system.ts";
import { useSystemContext } from "#src/map/use-system-context.ts";
import { CheckField } from "#src/ui/fields.tsx";
import { Message } from "#src/ui/notes.tsx";
import { GeoidField } from "#src/ui/systems/GeoidField.tsx";
import { SystemField } from "#src/ui/systems/SystemField.tsx";
import type { FormProps } from "./form.ts";

export function GeoidFields({ draft, change, area }: FormProps & { area: Area | null }) {
  return area && <GeoidField area={area} value={draft.geoid} onChange={(geoid) => change({ geoid })} />;
}

export function ConversionFields({ draft, bench: { placement }, change }: FormProps) {
  const { t } = useTranslation();
  const context = useSystemContext();
  const { system, scope } = draft;
  const isUnsure =
    scope === "all" && placement && system && hasHeightModel(system) && !knowsEllipsoid(placement.system);
  return (
    <Stack gap="2">
      <Text color="fg.muted">{scope === "all" ? t("rtk.conversion.whole") : t("rtk.conversion.part")}</Text>
      <SystemField
        {...context}
        horizontalOnly
        value={system}
        noneLabel={t("rtk.conversion.none")}
        onChange={(chosen) => change({ system: chosen })}
      />
      {isUnsure && (
        <CheckField
          label={t("rtk.conversion.ellipsoidal")}
          checked={draft.ellipsoidal}
          onChange={(ellipsoidal) => change({ ellipsoidal })}
        />
      )}
      {isUnsure && !draft.ellipsoidal && <Message tone="warning">{t("rtk.conversion.heightsStay")}</Message>}
    </Stack>
  );
}

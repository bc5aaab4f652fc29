import { Grid } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { formatDate } from "#src/i18n/format.ts";
import type { Picked } from "#src/state/comparison.ts";
import { Select, SelectField } from "#src/ui/fields.tsx";
import type { ChosenSide } from "./use-sides.ts";

interface Props {
  label: string;
  side: ChosenSide;
  layers: Layer[];
  onChange: (picked: Picked) => void;
}

export function SideField({ label, side: { layer, version, earlier }, layers, onChange }: Props) {
  const { t } = useTranslation();
  const options = earlier.map(({ id, number, cause, createdAt }) => {
    const facts = [t("editing.history.version", { number }), t(`editing.cause.${cause}`), formatDate(createdAt)];
    return [id, facts.join(" · ")] as const;
  });
  return (
    <Grid templateColumns="minmax(0, 3fr) minmax(0, 2fr)" gap="2" alignItems="end">
      <SelectField
        label={label}
        value={layer.id}
        options={layers.map(({ id, name }) => [id, name])}
        onChange={(layerId) => onChange({ layerId })}
      />
      <Select
        aria-label={t("compare.versionOf", { side: label })}
        value={version && version.id !== layer.version.id ? version.id : ""}
        options={[["", t("compare.newest")], ...options]}
        onChange={(id) => onChange({ layerId: layer.id, versionId: id || undefined })}
      />
    </Grid>
  );
}

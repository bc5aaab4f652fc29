import { Button, Stack, Text } from "@chakra-ui/react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { z } from "zod";
import { name } from "#core/contract/schemas/common.ts";
import { localGrid } from "#core/geodesy/known-systems.ts";
import { type CoordinateSystem, LENGTH_UNITS, type LengthUnit } from "#core/geodesy/system.ts";
import { SelectField, TextField } from "#src/ui/fields.tsx";
import { useForm } from "#src/ui/use-form.ts";

const schema = z.object({ name });

export function LocalGridForm({ onPick }: { onPick: (system: CoordinateSystem) => void }) {
  const { t } = useTranslation();
  const form = useForm(schema, { name: t("systems.localName") }, { name: t("common.name") });
  const [unit, setUnit] = useState<LengthUnit>("metre");

  function use() {
    const values = form.submit();
    if (values) onPick(localGrid(values.name, unit));
  }
  return (
    <Stack gap="3">
      <Text color="fg.muted">{t("systems.localHelp")}</Text>
      <TextField {...form.field("name")} />
      <SelectField
        label={t("systems.unit")}
        value={unit}
        options={LENGTH_UNITS.map((each) => [each, t(`units.name.${each}`)])}
        onChange={setUnit}
      />
      <Button alignSelf="end" onClick={use}>
        {t("systems.use")}
      </Button>
    </Stack>
  );
}

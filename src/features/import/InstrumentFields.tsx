import { useTranslation } from "react-i18next";
import type { Format } from "#core/formats/format.ts";
import type { ReadSettings } from "#core/survey/read-settings.ts";
import { SelectField } from "#src/ui/fields.tsx";

interface Props {
  choice: NonNullable<Format["choice"]>;
  settings: ReadSettings;
  onChange: (change: ReadSettings) => void;
}

/** Which of its two kinds of number an instrument's file is read by, as a cell for the caller's grid. */
export function InstrumentFields({ choice, settings, onChange }: Props) {
  const { t } = useTranslation();
  return (
    <SelectField
      label={t(`import.choices.${choice}.label`)}
      value={settings[choice] ? "on" : "off"}
      options={[
        ["off", t(`import.choices.${choice}.off`)],
        ["on", t(`import.choices.${choice}.on`)],
      ]}
      onChange={(chosen) => onChange({ [choice]: chosen === "on" })}
    />
  );
}

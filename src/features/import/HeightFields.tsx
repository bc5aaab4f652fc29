import { useTranslation } from "react-i18next";
import { LENGTH_UNITS } from "#core/geodesy/system.ts";
import type { ReadSettings } from "#core/survey/read-settings.ts";
import { SelectField } from "#src/ui/fields.tsx";

interface Props {
  settings: ReadSettings;
  /** The attributes of all the file's layers. */
  columns: string[];
  onChange: (change: ReadSettings) => void;
}

/** Where the heights of a GIS or CAD file come from, as cells for the caller's grid. */
export function HeightFields({ settings: { heightColumn, heightUnit, decimalMark }, columns, onChange }: Props) {
  const { t } = useTranslation();
  const names = [...new Set(heightColumn ? [...columns, heightColumn] : columns)];
  return (
    <>
      {names.length > 0 && (
        <SelectField
          label={t("import.heightColumn")}
          value={heightColumn ?? ""}
          options={[["", t("import.heightsOfGeometry")], ...names.map((name) => [name, name] as const)]}
          onChange={(chosen) => onChange({ heightColumn: chosen || undefined })}
        />
      )}
      <SelectField
        label={t("import.heightUnit")}
        value={heightUnit ?? ""}
        options={[["", t("import.automatic")], ...LENGTH_UNITS.map((unit) => [unit, t(`units.name.${unit}`)] as const)]}
        onChange={(chosen) => onChange({ heightUnit: chosen || undefined })}
      />
      {heightColumn && (
        <SelectField
          label={t("import.decimalMark")}
          value={decimalMark ?? ""}
          options={[
            ["", t("import.automatic")],
            [".", "1234.567"],
            [",", "1234,567"],
          ]}
          onChange={(chosen) => onChange({ decimalMark: chosen || undefined })}
        />
      )}
    </>
  );
}

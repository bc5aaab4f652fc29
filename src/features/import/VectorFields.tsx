import { useTranslation } from "react-i18next";
import { DRAWING_UNITS, type ReadSettings } from "#core/survey/read-settings.ts";
import { SelectField } from "#src/ui/fields.tsx";
import { encodingOptions } from "#src/ui/layout-fields.tsx";

interface Props {
  settings: ReadSettings;
  /** False for a format whose text is always UTF-8. */
  hasEncoding: boolean;
  isGrid: boolean;
  northFirst?: boolean;
  onChange: (change: ReadSettings) => void;
}

/** What can be overruled in a GIS or CAD file, as cells for the caller's grid. */
export function VectorFields({ settings, hasEncoding, isGrid, northFirst, onChange }: Props) {
  const { t } = useTranslation();
  const { encoding = "", swapAxes, drawingUnit = "system" } = settings;
  const encodings = encodingOptions(encoding || "utf-8");
  return (
    <>
      {hasEncoding && (
        <SelectField
          label={t("import.encoding")}
          value={encoding}
          options={encoding ? encodings : [["", t("import.detected")], ...encodings]}
          onChange={(chosen) => onChange({ encoding: chosen || undefined })}
        />
      )}
      <SelectField
        label={t("import.axes")}
        value={swapAxes ? "north" : "east"}
        options={[
          ["east", northFirst ? t("import.axesAsRead") : t("import.eastFirst")],
          ["north", northFirst ? t("import.axesSwapped") : t("import.northFirst")],
        ]}
        onChange={(chosen) => onChange({ swapAxes: chosen === "north" })}
      />
      {settings.format === "road-table" && (
        <SelectField
          label={t("roads.bareAzimuth")}
          value={settings.angles ?? ""}
          options={[
            ["", t("roads.worked")],
            ["degrees", t("import.degrees")],
            ["dd.mmss", t("import.packed")],
          ]}
          onChange={(chosen) => onChange({ angles: chosen || undefined })}
        />
      )}
      {(isGrid || drawingUnit !== "system") && (
        <SelectField
          label={t("import.drawingUnit")}
          value={drawingUnit}
          options={DRAWING_UNITS.map((unit) => [unit, t(`import.drawingUnits.${unit}`)])}
          onChange={(chosen) => onChange({ drawingUnit: chosen })}
        />
      )}
    </>
  );
}

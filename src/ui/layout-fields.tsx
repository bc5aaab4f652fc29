import { useTranslation } from "react-i18next";
import { ANGLE_NOTATIONS, type Delimiter, DELIMITERS, type TableLayout } from "#core/survey/read-settings.ts";
import { SelectField } from "./fields.tsx";

const DELIMITER_NAMES: Record<Delimiter, string> = {
  ",": "comma",
  ";": "semicolon",
  "\t": "tab",
  " ": "spaces",
  "|": "bar",
};
const ENCODINGS = [
  "utf-8",
  "gb18030",
  "gbk",
  "big5",
  "windows-1251",
  "koi8-r",
  "ibm866",
  "windows-1252",
  "windows-1250",
  "utf-16le",
  "utf-16be",
];

export const encodingOptions = (current: string) =>
  [...new Set([...ENCODINGS, current])].map(
    (label) => [label, label.toUpperCase().replace("WINDOWS", "Windows")] as const,
  );

interface Props {
  layout: Partial<TableLayout>;
  /** False for a workbook, whose cells need no delimiter and no encoding. */
  text: boolean;
  onChange: (change: Partial<TableLayout>) => void;
}

/** The settings of a table that import and export share, as cells for the caller's grid. */
export function LayoutFields({ layout, text, onChange }: Props) {
  const { t } = useTranslation();
  const {
    encoding = "utf-8",
    decimalMark = ".",
    delimiter = decimalMark === "," ? ";" : ",",
    header = true,
    angles = "degrees",
    columns,
  } = layout;
  return (
    <>
      {text && (
        <>
          <SelectField
            label={t("import.encoding")}
            value={encoding}
            options={encodingOptions(encoding)}
            onChange={(chosen) => onChange({ encoding: chosen })}
          />
          <SelectField
            label={t("import.delimiter")}
            value={delimiter}
            options={DELIMITERS.map((each) => [each, t(`import.delimiters.${DELIMITER_NAMES[each]}`)])}
            onChange={(chosen) => onChange({ delimiter: chosen })}
          />
          <SelectField
            label={t("import.decimalMark")}
            value={decimalMark}
            options={[
              [".", "1234.567"],
              [",", "1234,567"],
            ]}
            onChange={(chosen) => onChange({ decimalMark: chosen })}
          />
        </>
      )}
      <SelectField
        label={t("import.header")}
        value={header ? "yes" : "no"}
        options={[
          ["yes", t("common.yes")],
          ["no", t("common.no")],
        ]}
        onChange={(chosen) => onChange({ header: chosen === "yes" })}
      />
      {columns?.includes("latitude") && (
        <SelectField
          label={t("import.angles")}
          value={angles}
          options={ANGLE_NOTATIONS.map((notation) => [
            notation,
            notation === "degrees" ? t("import.degrees") : t("import.packed"),
          ])}
          onChange={(chosen) => onChange({ angles: chosen })}
        />
      )}
    </>
  );
}

import { Flex, Grid } from "@chakra-ui/react";
import { RotateCcw } from "lucide-react";
import { useTranslation } from "react-i18next";
import { formatById, FORMATS, isReadable } from "#core/formats/registry.ts";
import type { LayerSummary } from "#core/survey/import-review.ts";
import type { ReadSettings } from "#core/survey/read-settings.ts";
import { CustomFormats } from "#src/ui/CustomFormats.tsx";
import { SelectField } from "#src/ui/fields.tsx";
import { LayoutFields } from "#src/ui/layout-fields.tsx";
import { Group } from "#src/ui/Panel.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { HeightFields } from "./HeightFields.tsx";
import { InstrumentFields } from "./InstrumentFields.tsx";
import { VectorFields } from "./VectorFields.tsx";

interface Props {
  settings: ReadSettings;
  sheets: string[];
  /** Given when it was read as a GIS file, which a CSV of geometries also is. */
  layers?: LayerSummary[];
  isZip: boolean;
  isGrid: boolean;
  onChange: (change: ReadSettings) => void;
  /** Given once the user has overridden something. */
  onDetectAgain?: () => void;
}

const READABLE = FORMATS.filter(isReadable).map(({ id, name }) => [id, name] as const);

const ALWAYS_UTF8 = ["geopackage", "flatgeobuf", "road"];

export function FileSettings({ settings, sheets, layers, isZip, isGrid, onChange, onDetectAgain }: Props) {
  const { t } = useTranslation();
  const { format = "", sheet = "" } = settings;
  const known = READABLE.some(([id]) => id === format);
  const isVector = layers !== undefined || formatById(format)?.loadVectorReader !== undefined;
  const { recognises, choice, systems, northFirst } = formatById(format) ?? {};
  // A receiver's log leaves no doubt of its axes, its unit or its text.
  const isLog = recognises !== undefined && systems === "wgs84" && !isZip;
  const actions = (
    <Flex gap="2" wrap="wrap" justify="end">
      {onDetectAgain && (
        <QuietButton onClick={onDetectAgain}>
          <RotateCcw /> {t("import.detectAgain")}
        </QuietButton>
      )}
      {!isVector && <CustomFormats layout={settings} onApply={onChange} />}
    </Flex>
  );
  return (
    <Group title={t("import.file")} action={actions}>
      <Grid
        templateColumns={`repeat(auto-fill, minmax(${choice ? 210 : isVector ? 150 : 124}px, 1fr))`}
        gap="2.5"
        alignItems="end"
      >
        <SelectField
          label={t("import.format")}
          value={known ? format : ""}
          options={known ? READABLE : [["", "—"], ...READABLE]}
          onChange={(chosen) => onChange({ format: chosen })}
        />
        {sheets.length > 0 && (
          <SelectField
            label={t("import.sheet")}
            value={sheet}
            options={sheets.map((each) => [each, each])}
            onChange={(chosen) => onChange({ sheet: chosen })}
          />
        )}
        {choice && <InstrumentFields choice={choice} settings={settings} onChange={onChange} />}
        {isVector && !isLog && (
          <VectorFields
            settings={settings}
            hasEncoding={isZip || !ALWAYS_UTF8.includes(format)}
            isGrid={isGrid && !northFirst}
            northFirst={northFirst}
            onChange={onChange}
          />
        )}
        {isVector && (!(recognises ?? northFirst) || isZip) && (
          <HeightFields
            settings={settings}
            columns={layers?.flatMap(({ columns }) => columns) ?? []}
            onChange={onChange}
          />
        )}
        {known && !isVector && <LayoutFields layout={settings} text={sheets.length === 0} onChange={onChange} />}
      </Grid>
    </Group>
  );
}
